import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { CONTENT_POLICY } from './src/cli/policy.ts';

/** Only in the build, because hot reloading needs an inline script and a socket. */
const contentPolicy: Plugin = {
  name: 'content-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}" />`,
    ),
};

const offlineUse = VitePWA({
  injectRegister: false,
  manifest: {
    name: 'Telltale',
    short_name: 'Telltale',
    theme_color: '#2f5fd0',
    icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
  },
  workbox: {
    globPatterns: ['*.{html,js}', 'assets/*.{js,css,ttf}'],
    maximumFileSizeToCacheInBytes: 8_000_000,
    ignoreURLParametersMatching: [/./],
    // Other pages of the same site are not ours to answer.
    navigateFallback: null,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    // Z3 is several times as large as the rest, so it is kept only once a model has needed it.
    runtimeCaching: [
      {
        urlPattern: /\.wasm$/,
        handler: 'CacheFirst',
        options: { cacheName: 'telltale-z3', expiration: { maxEntries: 1 } },
      },
    ],
  },
}).map((plugin): Plugin => ({ ...plugin, applyToEnvironment: ({ name }) => name === 'client' }));

export default defineConfig({
  base: './',
  plugins: [react(), contentPolicy, offlineUse],
  worker: { format: 'es' },
  builder: {},
  environments: {
    client: { build: { chunkSizeWarningLimit: 4000, reportCompressedSize: false } },
    ssr: {
      resolve: { noExternal: true, external: ['z3-solver'] },
      build: {
        outDir: 'dist/cli',
        target: 'node20',
        minify: true,
        copyPublicDir: false,
        rolldownOptions: {
          input: {
            telltale: 'src/cli/main.ts',
            lane: 'src/cli/lane.ts',
            host: 'src/cli/run/host.ts',
            api: 'src/api/index.ts',
          },
          // Node starts CommonJS several milliseconds sooner than a module.
          output: {
            format: 'cjs',
            entryFileNames: '[name].cjs',
            chunkFileNames: '[name].cjs',
            postBanner: ({ name }) => (name === 'telltale' ? '#!/usr/bin/env node' : ''),
          },
        },
      },
    },
  },
});
