import type { Format } from './format.ts';

export const READABLE_FORMATS = {} satisfies Record<string, Format>;
