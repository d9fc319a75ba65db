import { timelineOf } from '../../encoding/timeline.ts';
import { type Diagnostic, type Explanation, warning } from '../../model/diagnostic.ts';
import { type Formula, partsOf } from '../../model/formula.ts';
import type { Call, Property } from '../../model/model.ts';
import { lastLimitMetBy, type LimitReached, type Poll } from '../../solvers/limit.ts';
import { explainNoStart } from '../goals/impossible.ts';
import { asTraceStep, Explorer } from '../qualitative/explorer.ts';
import { confirm, Replayer, type TraceStep } from '../replay.ts';
import { mostStatesOf, tooManyValues } from '../room.ts';
import { type Blame, RunEvaluator } from './blame.ts';
import { Completer, type Run } from './completion.ts';
import { blamedPartOf, type Evidence, withStaysAsLoop } from './evidence.ts';
import { type Entry, type Inquiry, readsStep } from './inquiry.ts';
import { withoutBounds } from './linear.ts';
import type { Outcome } from './question.ts';

export type { Evidence };

export interface Verdict extends Pick<Property, 'name' | 'span'> {
  kind: Property['kind'] | 'contract';
  /** A COMPUTE that has been worked out has a value in its place. */
  verdict?: 'holds' | 'fails' | 'vacuous' | 'undecided';
  value?: string;
  reason?: Explanation;
  /** A counterexample, or a witness. */
  evidence?: Evidence;
}

const NO_FAIR_PATH =
  'No fair path starts in a first state: every run ends in a deadlock or breaks a condition of fairness.';

const TRACE_LEFT_OUT = `Its trace is left out. ${tooManyValues('traces').message}`;

/** Checks each step on the reference evaluator. In real time, it also tells what each step stands for. */
export function replayRun(replayer: Replayer, { steps }: Run): TraceStep[] {
  const { encoding } = replayer;
  const { model } = encoding;
  return timelineOf(model)
    ? new Explorer(model, () => {}, encoding).along(steps).map(asTraceStep)
    : replayer.replay(steps);
}

export function callsIn({ steps }: Run): Call[] {
  return steps.slice(1).map(({ call }) => call!);
}

/** A property in the form that is evaluated on one run. */
export function formulaOnRuns({ kind, formula }: Property): Formula {
  if (kind === 'invariant') return { op: 'G', operands: [formula], span: formula.span };
  return kind === 'ltl' ? withoutBounds(formula) : formula;
}

/** Turns the outcomes of the engines into verdicts, and checks each trace on the reference evaluator. */
export class Findings {
  /** Present if the model has no first state. */
  readonly noStart?: Explanation;
  private readonly inquiry: Inquiry;
  private readonly completer: Completer;
  private readonly replayer: Replayer;
  private readonly known = new Map<Outcome, Evidence>();
  private loss?: LimitReached;
  /** For so many more states, in all traces. */
  private room: number;

  constructor(inquiry: Inquiry, poll: Poll) {
    const { encoding, problem } = inquiry;
    this.inquiry = inquiry;
    this.room = mostStatesOf(inquiry.model);
    this.replayer = new Replayer(encoding);
    let limit = poll;
    this.completer = new Completer(encoding, problem.system, () => limit());
    if (!this.completer.canStart()) this.noStart = explainNoStart(encoding, poll).reason;
    // A verdict that has been found is not lost for want of the time to write its trace down.
    limit = () => {};
  }

  verdictOn(entry: Entry, outcomes: readonly (Outcome | undefined)[], whyOpen: string): Verdict {
    const { property, question, obstacle, fairness } = entry;
    const { name, kind, span, formula } = property;
    const named = { name, kind, span };
    const undecided = (text: string): Verdict => ({
      ...named,
      verdict: 'undecided',
      reason: { text, causes: [] },
    });
    if (this.noStart && kind === 'compute') {
      return { ...named, value: formula.op === 'MIN' ? 'infinity' : 'undefined', reason: this.noStart };
    }
    if (this.noStart) return { ...named, verdict: 'vacuous', reason: this.noStart };
    if (obstacle) return undecided(obstacle);

    const [outcome, fairPath] = [outcomes[question!], outcomes[fairness ?? -1]];
    if (fairPath?.isFound === false) {
      const causes = this.inquiry.model.properties.flatMap((each) =>
        each.kind === 'fair' ? { text: 'fairness', span: each.span } : [],
      );
      return { ...named, verdict: 'vacuous', reason: { text: NO_FAIR_PATH, causes } };
    }
    if (!outcome) return undecided(whyOpen);
    if (kind === 'compute') return { ...named, value: outcome.value };
    if (!outcome.isFound && fairness !== undefined && !fairPath) {
      return undecided(
        `Nothing breaks it, but it is not known whether there is a fair path at all. ${whyOpen}`,
      );
    }
    const verdict = outcome.isFound ? 'fails' : 'holds';
    if (this.isTooLong(outcome)) return { ...named, verdict, reason: { text: TRACE_LEFT_OUT, causes: [] } };
    const evidence = outcome.path && this.evidenceOf(outcome, question!, property);
    if (outcome.path && !evidence) return undecided(this.loss!.message);
    return { ...named, verdict, evidence };
  }

  warningsOn(
    { premises, question, fairness }: Entry,
    outcomes: readonly (Outcome | undefined)[],
  ): Diagnostic[] {
    const idle =
      outcomes[question ?? -1]?.isFound === false
        ? premises.filter((premise) => outcomes[premise.question]?.isFound === false)
        : [];
    const { allowsDeadlock, properties } = this.inquiry.model;
    const ignoresRuns =
      fairness !== undefined && (allowsDeadlock || properties.some(({ kind }) => kind === 'fair'));
    const message = `This never holds${ignoresRuns ? ' on a fair run without end' : ''}, so the implication says nothing.`;
    return idle.map(({ formula }) => warning('idle-premise', formula.span, message));
  }

  /** None if there is no memory left to check the trace. */
  evidenceOf(outcome: Outcome, index: number, property?: Property): Evidence | undefined {
    if (!this.known.has(outcome) && !this.isTooLong(outcome)) {
      this.loss ??= lastLimitMetBy(() => this.findEvidence(outcome, index, property));
    }
    return this.known.get(outcome);
  }

  private isTooLong(outcome: Outcome): boolean {
    return !this.known.has(outcome) && (outcome.path?.states.length ?? 0) > this.room;
  }

  private findEvidence(outcome: Outcome, index: number, property?: Property): void {
    const question = this.inquiry.problem.questions[index];
    const run = this.completer.complete(outcome.path!, 'extra' in question ? question.extra : undefined);
    const blame = property && this.blameIn(run, outcome, property);
    const steps = replayRun(this.replayer, run);
    // The tableau takes a step to see that nothing is owed, which tells the reader nothing.
    const isLate = property?.kind === 'ltl' && question.kind === 'reach' && question.extra.steps.length > 0;
    const isEnough =
      isLate &&
      this.evaluatorFor({ steps: run.steps.slice(0, -1) }, property).shows(this.formulaOf(property), false);
    const { model } = this.inquiry;
    const evidence = {
      steps: run.loop !== undefined || isEnough ? steps.slice(0, -1) : steps,
      loop: run.loop,
      calls: callsIn(isEnough ? { steps: run.steps.slice(0, -1) } : run),
      isLoopPartial: run.isLoopPartial,
      blame: blame && blamedPartOf(model, blame),
    };
    this.room -= steps.length;
    this.known.set(outcome, withStaysAsLoop(model, evidence));
  }

  private readonly linear = new Map<Property, Formula>();

  private formulaOf(property: Property): Formula {
    if (!this.linear.has(property)) this.linear.set(property, formulaOnRuns(property));
    return this.linear.get(property)!;
  }

  private evaluatorFor(run: Run, property: Property): RunEvaluator {
    return new RunEvaluator(this.replayer.reference, run, this.formulaOf(property));
  }

  private blameIn(run: Run, { blame }: Outcome, property: Property): Blame {
    const formula = this.formulaOf(property);
    const evaluator = this.evaluatorFor(run, property);
    if (!blame) {
      confirm(evaluator.shows(formula, false), 'a counterexample');
      return evaluator.blame(formula, false, 0);
    }
    const part = partsOf(formula)[blame.part];
    const isCondition = part.expr && !readsStep(this.inquiry.model, part.expr);
    return isCondition ? evaluator.blame(part, blame.truth, blame.step) : { ...blame, formula: part };
  }
}
