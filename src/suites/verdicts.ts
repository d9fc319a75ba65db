import type { BlamedPart } from '../engines/checking/evidence.ts';
import type { Evidence, Verdict } from '../engines/checking/findings.ts';
import type { BrokenProperty } from '../engines/following/judge.ts';
import type { Span } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { idsWhere, namedValues } from '../model/queries.ts';
import type { Value } from '../model/types.ts';
import { countOf, listOf, quoted } from '../model/wording.ts';
import { describeCause, valueIn } from './describe-trace.ts';

// The verdicts of the model checker in words and as JSON, for the terminal and the page alike.

export type Quoter = (span: Span) => string;

const LONGEST_QUOTE = 100;
const MOST_VALUES_NAMED = 6;

const CTL_NOT_JUDGED = 'CTL is not judged on a single run.';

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

export function describeVerdict({ kind, verdict, value, evidence }: Verdict): string {
  if (!evidence) return verdict ?? value!;
  const what = kind === 'contract' ? 'an example' : verdict === 'holds' ? 'a witness' : 'a counterexample';
  return `${verdict}, with ${what} of ${countOf(evidence.steps.length, 'state')}`;
}

function describeBlame(model: Model, { steps }: Evidence, blame: BlamedPart, quote: Quoter): string {
  const { span, step, truth, reads, isAboutOneState } = blame;
  const text = quote(span);
  const claim = `In step ${step}, ${quoted(text)} is ${truth}.`;
  const nameOf = (id: number): string => model.variables[id].name;
  const others = reads.filter((id) => nameOf(id) !== text);
  if (!isAboutOneState || others.length === 0 || others.length > MOST_VALUES_NAMED) return claim;
  const values = others.map((id) => `${nameOf(id)} is ${valueIn(model, steps[step], id)}`);
  return `${claim} There, ${listOf(values, 'and', MOST_VALUES_NAMED)}.`;
}

function describeLoop({ loop, isLoopPartial, stays }: Evidence): string {
  if (loop === undefined) return '';
  if (stays) return `No call is permitted after step ${loop}, so it stays there for ever.`;
  const repeats = isLoopPartial ? 'the variables that matter go' : 'it goes';
  return `After the last step, ${repeats} back to step ${loop}, for ever.`;
}

export function describeEvidence(model: Model, evidence: Evidence, quote: Quoter): string {
  const { blame } = evidence;
  return [blame && describeBlame(model, evidence, blame, quote), describeLoop(evidence)]
    .filter(Boolean)
    .join(' ');
}

/** For a trace from a file, once it is replayed. Breaking nothing is no good news: it may be a counterexample to CTL. */
export function describeRecording(
  model: Model,
  { run, broken }: { run?: Evidence; broken: readonly BrokenProperty[] },
  quote: Quoter,
): { outcome: 'neutral' | 'negative'; summary: string; notes: string[] } {
  if (!run) return { outcome: 'negative', summary: 'not a run of this model', notes: [] };
  const count =
    broken.length > 0 ? countOf(broken.length, 'property', 'properties') : 'no invariant or LTL property';
  const notes = [
    ...broken.map(({ name, blame }) => `${name}: ${describeBlame(model, run, blame, quote)}`),
    describeLoop(run),
    broken.length === 0 && model.properties.some(({ kind }) => kind === 'ctl') ? CTL_NOT_JUDGED : '',
  ];
  return {
    outcome: broken.length > 0 ? 'negative' : 'neutral',
    summary: `a run of ${countOf(run.steps.length, 'state')} that breaks ${count}`,
    notes: notes.filter(Boolean),
  };
}

export function describeCount(states: string | undefined): string {
  return states
    ? `${countOf(BigInt(states), 'state')} can be reached.`
    : 'The states could not be counted within the limits.';
}

/** What a state in which runs end is called. In SMV it is a fault, and in a `.tell` model it need not be. */
export function nameOfEnd({ allowsDeadlock }: Model): string {
  return allowsDeadlock ? 'deadlock' : 'final state';
}

export function describeEnd({ allowsDeadlock }: Model): string {
  return allowsDeadlock
    ? 'A state without any step can be reached. CTL and LTL ignore the runs that end there; invariants do not.'
    : 'A state in which no call is permitted can be reached. For CTL and LTL, a run that ends there stays there for ever.';
}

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

export interface EvidenceAsJson extends RunAsJson {
  blame?: { step: number; line: number; column: number; text: string; truth: BlamedPart['truth'] };
}

export interface VerdictAsJson extends Pick<Verdict, 'name' | 'kind' | 'verdict'>, Partial<EvidenceAsJson> {
  line: number;
  value?: number | string;
  reason?: string;
}

export function evidenceAsJson(model: Model, evidence: Evidence, quote: Quoter): EvidenceAsJson {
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
): VerdictAsJson {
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
