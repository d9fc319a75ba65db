import type { Model } from '../../model/model.ts';
import type { Trace } from './columns.ts';
import { writeItf } from './write-itf.ts';
import { writeText, writeXml } from './write-nusmv.ts';
import { writeVcd } from './write-vcd.ts';

export type { Trace };

interface TraceFormat {
  label: string;
  extension: string;
  /** The model is the one that the engines worked on: lowered, if it has quantities or relations. */
  write: (model: Model, trace: Trace, title: string) => string;
}

export const TRACE_FORMATS = {
  nusmv: { label: 'NuSMV text', extension: '.txt', write: writeText },
  xml: { label: 'NuSMV XML', extension: '.xml', write: writeXml },
  vcd: { label: 'VCD', extension: '.vcd', write: writeVcd },
  itf: { label: 'ITF', extension: '.itf.json', write: writeItf },
} satisfies Record<string, TraceFormat>;

export type TraceFormatName = keyof typeof TRACE_FORMATS;
