import type { Variable } from '../../model/model.ts';
import { voidResults } from '../../model/open-results.ts';
import { idsWhere } from '../../model/queries.ts';
import { boundsOf, everyCode, valueOf } from '../../model/types.ts';
import { CAUSES, describeCause, markedValueIn, NO_RESULT } from '../../suites/describe-trace.ts';
import type { Trace } from '../store/playback.ts';

// What the table and the waveform say of a trace.

export const MOST_VARIABLES_SHOWN = 200;

/** First what the blamed part reads, and then machines and results, because they say most about a step. */
export function shownVariables({ model, blame }: Trace): number[] {
  const ids = new Set([
    ...(blame?.reads ?? []),
    ...model.machines.map(({ variable }) => variable),
    ...idsWhere(model, ({ result }) => result !== undefined),
    ...idsWhere(model, ({ role }) => role !== 'bookkeeping'),
  ]);
  return [...ids].slice(0, MOST_VARIABLES_SHOWN);
}

/** With quantities, each transition is a step that is named after it. */
export function showsFirings({ model }: Trace): boolean {
  return model.timing !== 'real-time' && model.rules.some(({ transition }) => transition?.arrow);
}

export function stimulusAt(trace: Trace, index: number): string {
  const step = trace.steps[index];
  const isNamedBeside = step.moment?.cause === 'transition' && showsFirings(trace);
  return isNamedBeside ? CAUSES.transition : describeCause(trace.model, step);
}

/** The transitions that a step took, in turn, each by its label or else its arrow. */
export function firingsAt({ model, steps }: Pick<Trace, 'model' | 'steps'>, index: number): string {
  const names = steps[index].rules.flatMap((position) => {
    const { transition } = model.rules[position];
    if (!transition?.arrow) return [];
    const { machine, label, arrow } = transition;
    const owner = model.machines.length > 1 ? `${model.machines[machine].name}: ` : '';
    return owner + (label ?? `${arrow.from} → ${arrow.to}`);
  });
  return names.join(', ');
}

/** The values of some variables in a step, or nothing before the first. */
export function valuesAt({ model, steps }: Trace, index: number, ids: readonly number[]): string[] {
  if (index < 0) return [];
  const voids = voidResults(model, steps[index], steps[index - 1]?.state);
  return ids.map((id) => (voids.includes(id) ? NO_RESULT : markedValueIn(model, steps[index], id)));
}

const WIDEST_COLUMN = 30;

/** How many the longest of its values has. */
export function charactersOfValues({ type }: Variable): number {
  const { min, max } = boundsOf(type);
  const codes = type.kind === 'enum' || type.kind === 'quantity' ? everyCode(type) : [min, max];
  const marks = type.kind !== 'quantity' ? '' : type.saturating ? ' ○ held' : ' ○';
  return charactersIn(codes.map((code) => valueOf(type, code) + marks));
}

export function charactersIn(texts: readonly string[]): number {
  const longest = texts.reduce((length, text) => Math.max(length, text.length), 0);
  return Math.min(longest, WIDEST_COLUMN);
}

/** The style of a column that has room for each of these. */
export function widthOf(texts: readonly string[]): { width: string } {
  return { width: `${charactersIn(texts) + 1}ch` };
}
