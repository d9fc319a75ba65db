import { withCommas } from '../model/wording.ts';
import { LIMITS } from './limits.ts';

export function refusalOfSize(bytes: number): string | undefined {
  if (bytes <= LIMITS.fileBytes) return undefined;
  return `it passes the limit of ${withCommas(LIMITS.fileBytes)} bytes`;
}

/** Throws, with the reason as its message, rather than turn a letter into another. */
export function decodeText(bytes: Uint8Array | ArrayBuffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 text; save it with that encoding');
  }
}
