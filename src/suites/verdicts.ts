import type { Evidence, Verdict } from '../engines/checking/findings.ts';
import type { BrokenProperty } from '../engines/following/judge.ts';
import type { Span } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { idsWhere, namedValues } from '../model/queries.ts';
import type { Value } from '../model/types.ts';
import { countOf, quoted } from '../model/wording.ts';
import { describeCause } from './describe-trace.ts';

// The verdicts of the model checker in words and as JSON, for the terminal and the page alike.

export type Quoter = (span: Span) => string;

const LONGEST_QUOTE = 100;

export function quoterOf(files: readonly { path: string; text: string }[], longest = LONGEST_QUOTE): Quoter {
  return ({ file, start, end }) => {
    const text =
      files
        .find(({ path }) => path === file)
        ?.text.slice(start, end)
        .replace(/\s+/g, ' ') ?? '';
    return text.length > longest ? `${text.slice(0, longest - 1)}…` : text;
  };
}

export function outcomeOfVerdict({ verdict = 'holds' }: Verdict): 'positive' | 'negative' | 'undecided' {
  return verdict === 'holds' ? 'positive' : verdict === 'undecided' ? verdict : 'negative';
}

export function describeVerdict({ verdict, value, evidence }: Verdict): string {
  if (!evidence) return verdict ?? value!;
  const what = verdict === 'holds' ? 'witness' : 'counterexample';
  return `${verdict}, with a ${what} of ${countOf(evidence.steps.length, 'state')}`;
}

export function describeEvidence({ blame, loop, isLoopPartial }: Evidence, quote: Quoter): string {
  const repeats = isLoopPartial ? 'the variables that matter go' : 'it goes';
  const sentences = [
    blame && `In step ${blame.step}, ${quoted(quote(blame.span))} is ${blame.truth}.`,
    loop !== undefined && `After the last step, ${repeats} back to step ${loop}, for ever.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** For a trace from a file, once it is replayed. */
export function describeRecording(
  { run, broken }: { run?: Evidence; broken: readonly BrokenProperty[] },
  quote: Quoter,
): { outcome: 'positive' | 'negative'; summary: string; notes: string[] } {
  if (!run) return { outcome: 'negative', summary: 'not a run of this model', notes: [] };
  const count =
    broken.length > 0 ? countOf(broken.length, 'property', 'properties') : 'no invariant or LTL property';
  const notes = [
    ...broken.map(({ name, blame }) => `${name}: ${describeEvidence({ steps: [], blame }, quote)}`),
    describeEvidence({ ...run, blame: undefined }, quote),
  ];
  return {
    outcome: broken.length > 0 ? 'negative' : 'positive',
    summary: `a run of ${countOf(run.steps.length, 'state')} that breaks ${count}`,
    notes: notes.filter(Boolean),
  };
}

export function describeCount(states: string | undefined): string {
  return states
    ? `${countOf(BigInt(states), 'state')} can be reached.`
    : 'The states could not be counted within the limits.';
}

export const DEADLOCK =
  'A state without any step can be reached. CTL and LTL ignore the runs that end there; invariants do not.';

export interface RunAsJson {
  trace: Record<string, Value>[];
  causes?: string[];
  loop?: number;
  partialLoop?: boolean;
}

export function runAsJson(model: Model, { steps, loop, isLoopPartial }: Evidence): RunAsJson {
  const ids = idsWhere(model, ({ role }) => role !== 'bookkeeping');
  const slots = ids.map((id) => model.variables[id]);
  const hasCalls = model.actions.some(({ kind }) => kind !== 'tick');
  return {
    trace: steps.map(({ state }) =>
      namedValues(
        slots,
        ids.map((id) => state[id]),
      ),
    ),
    causes: hasCalls ? steps.map((step) => describeCause(model, step)) : undefined,
    loop,
    partialLoop: isLoopPartial,
  };
}

export function evidenceAsJson(model: Model, evidence: Evidence, quote: Quoter): object {
  const { blame } = evidence;
  return {
    ...runAsJson(model, evidence),
    blame: blame && {
      step: blame.step,
      line: blame.span.line,
      column: blame.span.column,
      text: quote(blame.span),
      truth: blame.truth,
    },
  };
}

export function verdictAsJson(
  model: Model,
  { name, kind, span, verdict, value, reason, evidence }: Verdict,
  quote: Quoter,
): object {
  return {
    name,
    kind,
    line: span.line,
    verdict,
    value: value && /^\d/.test(value) ? Number(value) : value,
    reason: reason?.text,
    ...(evidence && evidenceAsJson(model, evidence, quote)),
  };
}
