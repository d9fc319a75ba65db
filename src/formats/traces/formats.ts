import type { Model } from '../../model/model.ts';
import type { Trace } from './columns.ts';
import type { TraceFormatName } from './labels.ts';
import type { Origin } from './own-terms.ts';
import { writeItf } from './write-itf.ts';
import { writeText, writeXml } from './write-nusmv.ts';
import { writeVcd } from './write-vcd.ts';

export type { Trace, TraceFormatName };

interface TraceFormat {
  extension: string;
  /** The model is the one that the engines worked on: lowered, if it has quantities or relations. */
  write: (model: Model, trace: Trace, title: string, origin?: Origin) => string;
}

export const TRACE_FORMATS: Record<TraceFormatName, TraceFormat> = {
  nusmv: { extension: '.txt', write: writeText },
  xml: { extension: '.xml', write: writeXml },
  vcd: { extension: '.vcd', write: writeVcd },
  itf: { extension: '.itf.json', write: writeItf },
};
