/** Apart from the formats, so that their writers are loaded only when they are used. */
export const TRACE_LABELS = { nusmv: 'NuSMV text', xml: 'NuSMV XML', vcd: 'VCD', itf: 'ITF' };

export type TraceFormatName = keyof typeof TRACE_LABELS;
