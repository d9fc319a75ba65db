import { Problem, problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { readTextTraces } from './read-text.ts';
import { readXmlTraces } from './read-xml.ts';
import type { RecordedTrace } from './record.ts';

function whyNone(text: string): string {
  if (/^(Name|Steps\\Vars)\t/m.test(text)) {
    return 'This is one of NuSMV’s tables. Save the trace with ‘show_traces -p 0’, or as XML with ‘-p 4’.';
  }
  return /^-- (specification|invariant) .* is true/m.test(text)
    ? 'There is no trace here. NuSMV prints none for a property that is true.'
    : 'There is no trace here. Expected NuSMV’s text, with ‘-> State: 1.1 <-’, or its XML, with ‘<counter-example>’.';
}

/** The traces in a file of NuSMV's, as text or XML; or none, and the reason. */
export function readTraces(source: SourceFile): { traces: RecordedTrace[]; diagnostics: Diagnostic[] } {
  try {
    const traces = [...readTextTraces(source), ...readXmlTraces(source)];
    if (traces.length > 0) return { traces, diagnostics: [] };
    throw problem(
      'syntax',
      { file: source.path, start: 0, end: 0, line: 1, column: 1 },
      whyNone(source.text),
    );
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { traces: [], diagnostics: [error.diagnostic!] };
  }
}
