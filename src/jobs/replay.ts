import { Encoding } from '../encoding/encoding.ts';
import type { Run } from '../engines/checking/completion.ts';
import { withStaysAsLoop } from '../engines/checking/evidence.ts';
import { callsIn, type Evidence, replayRun } from '../engines/checking/findings.ts';
import { Follower } from '../engines/following/follower.ts';
import { type BrokenProperty, judge, type Judgement } from '../engines/following/judge.ts';
import { obstacleAt } from '../engines/following/obstacle.ts';
import { Replayer } from '../engines/replay.ts';
import { writeSmv } from '../formats/smv-writer/write.ts';
import { bind, definedNames } from '../formats/traces/bind.ts';
import { type Column, columnsOf, isFromSmv } from '../formats/traces/columns.ts';
import { readTraces } from '../formats/traces/read.ts';
import type { RecordedTrace } from '../formats/traces/record.ts';
import type { SourceFile } from '../language/syntax/tree.ts';
import type { Cause, Diagnostic, Span } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { unboundedIn } from '../model/queries.ts';
import { asLimit, type Poll } from '../solvers/limit.ts';
import { clock } from './control.ts';
import { checkedForm } from './convert.ts';
import { error, fairnessWarnings, impasseError, type Known, omissionWarnings } from './replay-messages.ts';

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
  const unbounded = unboundedIn(model);
  if (unbounded) {
    diagnostics.push(error('unbounded', unbounded.span, `${unbounded.text}, which NuSMV does not have.`));
  }
  if (diagnostics.length > 0) return result;
  try {
    const finite = checkedForm(model);
    const text = isFromSmv(model) ? smvText : (writeSmv(finite).text ?? '');
    const checker = new TraceChecker(finite, definedNames({ path: model.name, text }), clock(timeoutSeconds));
    for (const each of traces) result.traces.push(checker.replay(each));
  } catch (thrown) {
    const limit = asLimit(thrown);
    diagnostics.push(error('limit', traces[result.traces.length].span, limit.message));
    result.isTimedOut = true;
  }
  return result;
}

class TraceChecker {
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
      if (!Array.isArray(steps)) {
        const obstacle = obstacleAt(this.follower, rows, steps);
        return {
          ...refused,
          diagnostics: [impasseError(trace, steps.state, obstacle)],
          causes: obstacle.causes,
        };
      }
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
    const warnings = [...omissionWarnings(trace, this.columns, given), ...fairnessWarnings(trace, best)];
    return { ...refused, diagnostics: warnings, run: this.evidenceOf(best), broken: best.broken };
  }

  private evidenceOf(run: Run & Judgement): Evidence {
    const { loop, broken } = run;
    const steps = replayRun(this.replayer, run).slice(0, loop === undefined ? undefined : -1);
    const evidence = { steps, loop, calls: callsIn(run), blame: broken[0]?.blame };
    return withStaysAsLoop(this.replayer.encoding.model, evidence);
  }
}
