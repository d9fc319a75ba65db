import { Encoding } from '../encoding/encoding.ts';
import type { Run } from '../engines/checking/completion.ts';
import { callsIn, type Evidence, replayRun } from '../engines/checking/findings.ts';
import { type Fact, Follower, type Impasse } from '../engines/following/follower.ts';
import { type BrokenProperty, judge, type Judgement } from '../engines/following/judge.ts';
import { obstacleAt } from '../engines/following/obstacle.ts';
import { Replayer } from '../engines/replay.ts';
import { writeSmv } from '../formats/smv-writer/write.ts';
import { bind, definedNames, type Given } from '../formats/traces/bind.ts';
import { type Column, columnsOf, isConstant, isFromSmv } from '../formats/traces/columns.ts';
import { readTraces } from '../formats/traces/read.ts';
import type { RecordedTrace } from '../formats/traces/record.ts';
import { problem } from '../language/problem.ts';
import type { SourceFile } from '../language/syntax/tree.ts';
import { type Cause, type Diagnostic, type Span, warning } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { listOf, quoted, quotedTexts } from '../model/wording.ts';
import { LimitReached, type Poll } from '../solvers/limit.ts';
import { clock } from './control.ts';
import { checkedForm } from './convert.ts';
import { obstacleIn } from './questions.ts';

export type { BrokenProperty };

export interface ReplayRequest {
  model: Model;
  /** NuSMV's text or XML, with any number of traces. */
  trace: SourceFile;
  /** The text of an SMV model, which tells the DEFINEs in a trace from misspelt variables. */
  smvText?: string;
  timeoutSeconds?: number;
}

export interface ReplayedTrace {
  title: string;
  span: Span;
  /** They point into the trace's file. Without a run, one is an error. */
  diagnostics: Diagnostic[];
  /** The clauses of the model that forbid a state. */
  causes: Cause[];
  /** With the blame of the first property that it breaks. */
  run?: Evidence;
  broken: BrokenProperty[];
}

export interface ReplayResult {
  traces: ReplayedTrace[];
  /** Why the file, or the rest of it, could not be replayed at all. */
  diagnostics: Diagnostic[];
  isTimedOut: boolean;
}

/** Checks each trace in a file against the model, and tells which properties it breaks. */
export function replay({ model, trace, smvText = '', timeoutSeconds }: ReplayRequest): ReplayResult {
  const { traces, diagnostics } = readTraces(trace);
  const result: ReplayResult = { traces: [], diagnostics, isTimedOut: false };
  const obstacle = obstacleIn(model);
  if (obstacle) diagnostics.push(error('unbounded', obstacle.causes[0].span, obstacle.text));
  if (diagnostics.length > 0) return result;
  try {
    const finite = checkedForm(model);
    const text = isFromSmv(model) ? smvText : (writeSmv(finite).text ?? '');
    const session = new Session(finite, definedNames({ path: model.name, text }), clock(timeoutSeconds));
    for (const each of traces) result.traces.push(session.replay(each));
  } catch (thrown) {
    if (!(thrown instanceof LimitReached)) throw thrown;
    diagnostics.push(error('limit', traces[result.traces.length].span, thrown.message));
    result.isTimedOut = true;
  }
  return result;
}

function error(code: string, span: Span, message: string): Diagnostic {
  return problem(code, span, message).diagnostic!;
}

type Known = Fact & { given: Given };

class Session {
  private readonly columns: Column[];
  private readonly defined: ReadonlySet<string>;
  private readonly follower: Follower;
  private readonly replayer: Replayer;

  constructor(model: Model, defined: ReadonlySet<string>, poll: Poll) {
    const encoding = new Encoding(model, poll);
    this.columns = columnsOf(model);
    this.defined = defined;
    this.follower = new Follower(encoding, poll);
    this.replayer = new Replayer(encoding);
  }

  replay(trace: RecordedTrace): ReplayedTrace {
    const { title, span, states } = trace;
    const { rows: given, diagnostics } = bind(trace, this.columns, this.defined);
    const refused = { title, span, diagnostics, causes: [], broken: [] };
    if (diagnostics.length > 0) return refused;
    const rows = given.map((row) =>
      row.flatMap((each) =>
        each.codes.map((code, i): Known => ({ place: each.column.ids[i], code, given: each })),
      ),
    );
    const loops = trace.loops.filter((loop) => loop < states.length - 1);
    const runs: (Run & Judgement)[] = [];
    for (const loop of loops.length > 0 ? loops : [undefined]) {
      const steps = this.follower.follow(rows, loop);
      if (steps === 'no-loop') continue;
      if (!Array.isArray(steps)) return { ...refused, ...this.explain(trace, rows, steps) };
      runs.push({ steps, loop, ...judge(this.replayer.reference, { steps, loop }) });
    }
    if (runs.length === 0) {
      const message = `The last state must repeat state ${loops[0] + 1}, where the loop starts, and it does not.`;
      return { ...refused, diagnostics: [error('no-loop', states.at(-1)!.span, message)] };
    }
    // NuSMV marks every state that the last one repeats, and only some of those loops may be the counterexample.
    const [best] = runs.toSorted(
      (a, b) => b.broken.length - a.broken.length || a.unfair.length - b.unfair.length,
    );
    const warnings = [...this.omissionsIn(trace, given), ...unfairnessOf(trace, best)];
    return { ...refused, diagnostics: warnings, run: this.evidenceOf(best), broken: best.broken };
  }

  private evidenceOf(run: Run & Judgement): Evidence {
    const { loop, broken } = run;
    const steps = replayRun(this.replayer, run).slice(0, loop === undefined ? undefined : -1);
    return { steps, loop, calls: callsIn(run), blame: broken[0]?.blame };
  }

  private omissionsIn({ span }: RecordedTrace, rows: readonly Given[][]): Diagnostic[] {
    const listed = rows.map((row) => new Set(row.map(({ column }) => column)));
    const omitted = this.columns.filter(
      (column) =>
        !isConstant(column) &&
        listed.slice(0, column.isInput ? -1 : undefined).some((columns) => !columns.has(column)),
    );
    const names = listOf(omitted.map(({ name }) => quoted(name)));
    const message = `The trace leaves out values of ${names}. Values that fit are filled in; others may fit too.`;
    return omitted.length > 0 ? [warning('filled-in', span, message)] : [];
  }

  private explain(
    { states }: RecordedTrace,
    rows: readonly Known[][],
    impasse: Impasse,
  ): Pick<ReplayedTrace, 'diagnostics' | 'causes'> {
    const { state } = impasse;
    const { facts, causes } = obstacleAt(this.follower, rows, impasse);
    const settings = [...new Set(facts.map(({ given }) => given.setting))];
    const values = listOf(settings.map(({ name, value }) => quoted(`${name.text} = ${value.text}`)));
    const head =
      state === 0 ? 'State 1 is not a first state' : `State ${state + 1} does not follow from state ${state}`;
    const what = values
      ? `${values} ${settings.length > 1 ? 'cannot hold together' : 'cannot hold'}`
      : `the model has no ${state === 0 ? 'first state' : 'step from there'}`;
    const why =
      causes.length > 0
        ? `, because of ${quotedTexts(causes)}`
        : values && ', because a step changes only what it writes';
    // A value that is carried over stands under an earlier state, which is not where the trace goes wrong.
    const own = settings.findLast(
      (setting) => states[state].settings.includes(setting) || states[state - 1]?.inputs.includes(setting),
    );
    return {
      diagnostics: [error('no-step', own?.name.span ?? states[state].span, `${head}: ${what}${why}.`)],
      causes,
    };
  }
}

function unfairnessOf({ states }: RecordedTrace, { loop, unfair }: Run & Judgement): Diagnostic[] {
  return unfair
    .slice(0, 1)
    .map(({ span }) =>
      warning(
        'unfair',
        states[loop!].span,
        `This loop breaks the condition of fairness on line ${span.line} of the model, so it says nothing about LTL.`,
      ),
    );
}
