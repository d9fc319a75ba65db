import type { Bundle } from '../../language/bundle.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { withCommas } from '../../model/wording.ts';
import { BUNDLE_LIMITS } from './limits.ts';

// A share link keeps the model in its fragment, which a browser sends to no server.

const LINK_FORMAT = 1;
const DAMAGED = 'the link is damaged or was cut short. Ask for it again, or for the model as a file';

function through(content: BlobPart, stream: CompressionStream | DecompressionStream): Response {
  return new Response(new Blob([content]).stream().pipeThrough(stream));
}

function rejectLong(characters: number): void {
  if (characters <= BUNDLE_LIMITS.linkCharacters) return;
  const limit = withCommas(BUNDLE_LIMITS.linkCharacters);
  throw new Error(`the link has ${withCommas(characters)} characters, and the limit is ${limit}`);
}

/** What follows the workbench's address. Throws past the limit. */
export async function fragmentFor({ path, text, imports }: Bundle): Promise<string> {
  const packed = through(JSON.stringify({ path, text, imports }), new CompressionStream('deflate'));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const payload = `${LINK_FORMAT}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  rejectLong(payload.length);
  return `#share=${payload}`;
}

function isFile(value: Partial<SourceFile> | undefined): boolean {
  return typeof value?.path === 'string' && typeof value.text === 'string';
}

async function unpack(base64url: string): Promise<Bundle> {
  const binary = atob(base64url.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const { path, text, imports } = (await through(bytes, new DecompressionStream('deflate')).json()) as Bundle;
  const isWhole = imports.every(
    ({ importer, wanted, file }) =>
      typeof importer === 'string' && typeof wanted === 'string' && isFile(file),
  );
  if (!isWhole || !isFile({ path, text })) throw new TypeError('It is no model.');
  return { path, text, imports };
}

/** Takes what follows `#share=`. Throws, with the reason as its message. */
export async function sharedBundle(payload: string): Promise<Bundle> {
  rejectLong(payload.length);
  // A link at the end of a sentence often takes the punctuation along.
  const [, format, base64url] = /^(\d+)\.([\w-]*)/.exec(payload) ?? [];
  if (Number(format) > LINK_FORMAT) throw new Error('a later release of Telltale made the link');
  return unpack(base64url).catch((error: unknown) => {
    throw new Error(DAMAGED, { cause: error });
  });
}
