import { lower } from '../encoding/lower.ts';
import { timelineOf } from '../encoding/timeline.ts';
import type { Conversion } from '../formats/importers.ts';
import { writeSmv } from '../formats/smv-writer/write.ts';
import { type Trace, TRACE_FORMATS, type TraceFormatName } from '../formats/traces/formats.ts';
import { warning } from '../model/diagnostic.ts';
import type { Goal, Model } from '../model/model.ts';
import { unboundedIn } from '../model/queries.ts';
import { withStaying } from '../model/staying.ts';
import { quoted } from '../model/wording.ts';
import { type ExportedFile, fileOf } from '../suites/export/file.ts';
import { fileStem, Names } from '../suites/export/naming.ts';

export interface TitledTrace {
  title: string;
  trace: Trace;
}

const LONGEST_STEM = 60;

/** The model as `check` works on it, whose states are those of its traces. With quantities, a goal would change them. */
export function checkedForm(model: Model): Model {
  return lower(
    withStaying({ ...model, goals: model.goals.filter((goal) => isWritten(model, goal)), keptTests: [] }),
  );
}

function isWritten({ timing }: Model, { injecting }: Goal): boolean {
  return timing === 'clocked' && !injecting;
}

/** The model of a `.tell` file as SMV. */
export function convertToSmv(model: Model): Conversion {
  if (unboundedIn(model)) return writeSmv(model);
  const finite = checkedForm(model);
  const isClocked = model.timing === 'clocked';

  const leftOut = [
    ...model.goals.filter((goal) => !isWritten(model, goal)),
    ...(isClocked ? [] : model.properties.filter(({ kind }) => kind !== 'invariant')),
    ...(isClocked ? [] : model.mappings.map(({ subject, span }) => ({ name: `map ${subject.name}`, span }))),
  ];
  const reason = isClocked
    ? 'faults are not written'
    : 'in real time, only the behaviour and the invariants are written';
  const properties = finite.properties.filter(({ kind }) => kind === 'invariant');
  const { text, diagnostics } = writeSmv(isClocked ? finite : { ...finite, properties, mappings: [] });
  const warnings = leftOut.map(({ name, span }) =>
    warning('left-out', span, `${quoted(name)} is left out: ${reason}.`),
  );
  return { text, diagnostics: text === undefined ? diagnostics : [...diagnostics, ...warnings] };
}

/** One file for each trace of `check` or `replay`, named after the model and the title. */
export function exportTraces(
  model: Model,
  traces: readonly TitledTrace[],
  format: TraceFormatName,
): ExportedFile[] {
  if (traces.length === 0) return [];
  const { extension, write } = TRACE_FORMATS[format];
  const finite = checkedForm(model);
  const origin = { ownActions: model.actions.length, wait: timelineOf(finite)?.happenings.wait };
  const names = new Names('snake', []);
  const stem = (name: string): string => fileStem(name).slice(0, LONGEST_STEM);
  return traces.map(({ title, trace }, i) =>
    fileOf(names.of(i, `${stem(model.name)} ${stem(title)}`) + extension, [
      write(finite, trace, title, origin),
    ]),
  );
}
