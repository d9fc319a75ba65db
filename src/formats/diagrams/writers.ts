import type { Analysis } from '../../language/analyse.ts';
import type { Conversion } from '../importers.ts';

/** Each draws the machines of a model. */
export const DIAGRAM_WRITERS: Record<
  string,
  { label: string; extension: string; write: (analysis: Analysis) => Promise<Conversion> }
> = {};
