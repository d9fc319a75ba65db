import { withCommas } from '../model/wording.ts';
import { LIMITS } from './limits.ts';

/** No character takes more than three bytes for each of its UTF-16 units. */
export function refusalOfSize(bytes: number): string | undefined {
  if (bytes <= 3 * LIMITS.fileCharacters) return undefined;
  return `it has more than ${withCommas(LIMITS.fileCharacters)} characters, which is the limit`;
}

/** Throws, with the reason as its message, rather than turn a letter into another. */
export function decodeText(bytes: Uint8Array | ArrayBuffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 text; save it with that encoding');
  }
}
