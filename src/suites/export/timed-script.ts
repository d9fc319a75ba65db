import { describeDuration } from '../../model/wording.ts';
import { describeValues } from '../describe.ts';
import { tidy } from '../numbers.ts';
import type { Expected, SuiteStep, Test } from '../suite.ts';
import { SAMPLES_PER_WAIT } from '../timed.ts';
import { allowance, capturedAfter, type Phrases } from './phrases.ts';
import type { Statement } from './statements.ts';
import { StepChecks } from './step-checks.ts';

type Readings = Record<string, Expected>;

const RAMP_PARTS = 20;

/** Marks the place from which a mismatch is inconclusive. */
const DOUBT: Statement = { kind: 'unsure', body: [] };

/**
 * Writes a test in real time. After each of its jumps it waits for one reading after another, and checks all
 * the while. Where `lasts` times the jumps, the waits share that time, and what they leave of it is held.
 */
export class TimedScript {
  private readonly phrases: Phrases;
  private readonly test: Test;
  /** The latest step that has waited for a reading. */
  private awaited?: SuiteStep;

  constructor(phrases: Phrases, test: Test) {
    this.phrases = phrases;
    this.test = test;
  }

  statements(): Statement[] {
    const { steps } = this.test;
    const starts = [...steps.keys()].filter((i) => ['start', 'call', 'inputs'].includes(steps[i].cause!));
    const statements: Statement[] = [];
    let captured: readonly string[] = [];
    starts.forEach((start, k) => {
      const segment = steps.slice(start, starts[k + 1]);
      if (k > 0) statements.push({ kind: 'pause' });
      if (firstInDoubt(segment) === 0) statements.push(DOUBT);
      statements.push(
        ...this.phrases.call(segment[0], captured),
        ...new StepChecks(this.phrases, segment[0]).ofResults([]),
        ...this.phrases.captures(segment[0], captured, !this.test.never),
        ...this.phrases.settings(segment[0], steps[start - 1]),
        ...this.segment(segment, k === starts.length - 1),
      );
      captured = capturedAfter(segment[0], captured);
    });
    const doubt = statements.indexOf(DOUBT);
    if (doubt < 0) return statements;
    const body = statements.slice(doubt).filter((statement) => statement !== DOUBT);
    return [...statements.slice(0, doubt), { kind: 'unsure', body }];
  }

  private segment(steps: readonly SuiteStep[], isLast: boolean): Statement[] {
    const { within, every: longest } = this.test.sampling!;
    const isTimed = steps.some((step) => step.onTheClock);
    const seconds = steps.reduce((sum, step) => sum + (step.ramp ? 0 : (step.seconds ?? 0)), 0);
    const { statement: allow, every } = isTimed
      ? allowance(tidy(seconds), longest)
      : allowance(within, longest ?? within / SAMPLES_PER_WAIT);

    const limit = isTimed ? 'in time' : `within ${describeDuration(within)}`;

    const statements = isTimed ? [allow] : [];
    const doubt = firstInDoubt(steps);
    let checked: SuiteStep | undefined;
    for (const [i, step] of steps.entries()) {
      // What is allowed in the first state is allowed only at that instant.
      const isInstant = i === 0 && beginsWithInstant(steps);
      if (i > 0 && i === doubt) statements.push(DOUBT);
      checked = isInstant ? undefined : step.allowed ? step : checked;
      const body = this.sample(step, isInstant ? step : checked);
      const when = undecidedIn(step);
      const isRead = isInstant || (step.when && !step.ramp) || (i === 0 && steps[1]?.cause !== 'transition');
      if (step.ramp) statements.push(this.ramp(step, when, body));
      if (when && !isInstant) {
        statements.push(...(isTimed ? [] : [allow]), this.until(step, when, body, every, limit));
      } else if (isRead) {
        statements.push(...body, ...this.phrases.goOnIf(when));
      }
      if (step.ramp) statements.push(...this.endOfRamp(step));
      if (step.when) this.awaited = step;
    }

    const last = steps.at(-1)!;
    if (last.stays) {
      const kept = steps.findLast((step) => step.when) ?? last;
      const watch = [...this.sample(kept, checked), ...this.phrases.goOnIf(undecidedIn(kept))];
      return [...statements, allow, { kind: 'hold', every, body: watch }];
    }
    const body = this.sample({ ...last, when: undefined }, checked);
    if (isTimed) {
      return seconds > 0 ? [...statements, { kind: 'hold', every, body }] : [...statements, ...body];
    }
    if (isLast) return this.test.never ? [...statements, ...this.vigil(steps, every, body)] : statements;
    const hasPassed = steps.some((step) => step.ramp || (step.cause === 'time' && undecidedIn(step)));
    // A deadline that no reading shows is waited out.
    const unseen = steps
      .slice(steps.findLastIndex(undecidedIn) + 1)
      .reduce((sum, { expires = 0 }) => sum + expires, 0);
    return hasPassed && unseen === 0
      ? statements
      : [...statements, ...this.interval(steps, tidy(every + unseen), checked)];
  }

  /** A hazard gets a whole wait for each interval that leads to it. */
  private vigil(steps: readonly SuiteStep[], every: number, body: Statement[]): Statement[] {
    let [intervals, isPoint] = [0, true];
    for (const { cause } of steps) {
      isPoint = cause !== 'time' || !isPoint;
      if (!isPoint) intervals += 1;
    }
    const { statement } = allowance(this.test.sampling!.within * Math.max(1, intervals), every);
    return [statement, { kind: 'hold', every, body }];
  }

  /** The model has an interval between two jumps, even where no reading shows it. */
  private interval(steps: readonly SuiteStep[], seconds: number, checked?: SuiteStep): Statement[] {
    const when = steps.findLast((step) => step.when)?.when;
    return [
      { kind: 'wait', seconds },
      ...this.sample({ ...steps.at(-1)!, when }, checked),
      ...this.phrases.goOnIf(when),
    ];
  }

  private sample({ when, conditions }: SuiteStep, checked?: SuiteStep): Statement[] {
    const { phrases } = this;
    const { allowed, links = [] } = checked ?? {};
    const names = Object.keys({ ...when, ...allowed });
    const isRead = (statement: Statement): boolean =>
      'variable' in statement && names.includes(statement.variable.name);
    const ranges = new Map(Object.entries(allowed ?? {}));
    return [
      ...phrases.skipUnless(conditions?.assume),
      ...names.flatMap((name) => phrases.read(name, ranges.get(name))),
      ...links.map((link): Statement => ({
        kind: 'where',
        requirements: phrases.requirements(link.given),
        body: phrases.requirements(link.allowed).map((requirement) => ({ kind: 'check', ...requirement })),
      })),
      ...phrases.forbid(conditions?.forbid).filter((statement) => !isRead(statement)),
    ];
  }

  private until(step: SuiteStep, when: Readings, body: Statement[], every: number, limit: string): Statement {
    const { phrases } = this;
    const before = this.awaited?.when;
    return {
      kind: 'until',
      requirements: phrases.requirements(when),
      message: `Inconclusive: ${describeValues(when)} was not seen ${limit}.`,
      followsRamp: step.ramp !== undefined,
      due: step.due && {
        requirements: phrases.requirements(before),
        message: `${describeValues(before!)} must change ${limit}`,
      },
      every,
      body,
    };
  }

  /** All but the last part, which may end on a landmark, where the step's checks no longer apply. */
  private ramp({ ramp, set, seconds }: SuiteStep, when: Readings | undefined, body: Statement[]): Statement {
    const starts = Object.entries(ramp!);
    const rows = Array.from({ length: RAMP_PARTS - 1 }, (_, i) =>
      starts.map(([name, from]) => tidy(from + ((Number(set[name]) - from) * (i + 1)) / RAMP_PARTS)),
    );
    return {
      kind: 'ramp',
      setters: starts.map(([name]) => this.phrases.access(name)),
      rows,
      requirements: when && this.phrases.requirements(when),
      every: seconds! / RAMP_PARTS,
      body,
    };
  }

  private endOfRamp(step: SuiteStep): Statement[] {
    return [
      ...this.phrases.settings(step, { set: { ...step.set, ...step.ramp } }),
      { kind: 'wait', seconds: step.seconds! / RAMP_PARTS },
    ];
  }
}

function beginsWithInstant([first, second]: readonly SuiteStep[]): boolean {
  return first.cause === 'start' && second?.cause !== 'transition';
}

/** The position of the first of a segment's steps whose checks are in doubt, or -1. */
function firstInDoubt(steps: readonly SuiteStep[]): number {
  const first = steps.findIndex((step) => step.unsure);
  if (first <= 0) return first;
  if (steps.some((step) => step.onTheClock)) return 0;
  // A ramp goes on under the checks of an earlier step, which do not allow for where it leads.
  if (steps.slice(0, first + 1).some((step) => step.ramp)) return beginsWithInstant(steps) ? 1 : 0;
  return first;
}

/** What a step waits for, without what passing its checks already shows. */
function undecidedIn({ when = {}, allowed = {} }: SuiteStep): Readings | undefined {
  const open = Object.entries(when).filter(
    ([name, wanted]) => JSON.stringify(wanted) !== JSON.stringify(allowed[name]),
  );
  return open.length > 0 ? Object.fromEntries(open) : undefined;
}
