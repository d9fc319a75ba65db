/**
 * The page's content security policy. The build puts it into the page, and the server sends it too, which binds the workers.
 * Z3 is WebAssembly, and the text editor writes style sheets. No style can reach another host.
 */
export const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
