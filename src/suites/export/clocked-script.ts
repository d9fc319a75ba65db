import { type Condition, readsIn } from '../../model/condition.ts';
import { groupBy } from '../../model/group-by.ts';
import { tidy } from '../numbers.ts';
import type { SuiteStep, Test } from '../suite.ts';
import { type Pace, paceOf } from './pace.ts';
import { capturedAfter, type Phrases } from './phrases.ts';
import { narrowedTo } from './shelter.ts';
import type { Statement } from './statements.ts';
import { StepChecks } from './step-checks.ts';

/** A step has three phases. Tests may part between them: on the environment, and then on the outputs. */
const PHASES = 3;

const TOO_SHORT = 'A deadline may fall before the outputs have followed, so they are not read here.';
const IN_DOUBT = 'The outputs that depend on a timer in doubt are not read here.';

/** Writes the branches of a test without quantities as one script. */
export class ClockedScript {
  private readonly phrases: Phrases;
  private readonly pace: Pace;
  private tests: readonly Test[];
  private readonly outer: Statement[] = [];
  private statements = this.outer;
  private isGuarded = false;
  /** Whether the outputs show the present step. */
  private isSettled = true;
  /** Where they do not: those that do all the same. */
  private sheltered: readonly string[] = [];
  private captured: readonly string[] = [];

  constructor(phrases: Phrases, tests: readonly Test[], pace = paceOf(tests[0])) {
    this.phrases = phrases;
    this.tests = tests;
    this.pace = pace;
  }

  write(firstPhase = 0): Statement[] {
    for (let phase = firstPhase; phase < PHASES * this.tests[0].steps.length; phase++) {
      const index = Math.floor(phase / PHASES);
      if (phase % PHASES === 0) {
        this.begin(index);
        this.part(phase, (test) => test.steps[index].given);
      } else if (phase % PHASES === 1) {
        this.observe(index);
        this.part(phase, (test) => test.steps[index].when);
      } else {
        this.end(index);
      }
    }
    return this.outer;
  }

  /** Up to reading the environment. */
  private begin(index: number): void {
    const { phrases } = this;
    const steps = this.stepsAt(index);
    const remembered = namesOfEarlierReadings(steps);
    if (index > 0) this.add([{ kind: 'pause' }]);
    const { waits, isSure } = this.pace.arrive(steps);
    this.guardIf(!isSure || steps.some((step) => step.unsure) || (remembered.length > 0 && !this.isSettled));
    this.add([
      ...waits,
      ...remembered.map((name) => phrases.remember(name)),
      ...phrases.call(steps[0], this.captured),
      ...namesIn(steps, 'given').flatMap((name) => phrases.read(name)),
    ]);
  }

  /** Up to reading the outputs. The branches agree on what is allowed in a step, and differ in what they want. */
  private observe(index: number): void {
    const { phrases } = this;
    const steps = this.stepsAt(index);
    const [step] = steps;
    const checks = new StepChecks(phrases, step);
    const deciding = namesIn(steps, 'when');
    this.add([
      ...phrases.skipUnless(step.conditions?.assume),
      ...phrases.settings(step, this.tests[0].steps[index - 1]),
    ]);
    const waits = this.pace.settle(steps);
    const isLast = index === this.tests[0].steps.length - 1;
    const isEssential =
      isLast ||
      deciding.some((name) => !phrases.isResult(name)) ||
      steps.some(({ conditions }) => conditions?.need);
    if (waits?.length) this.add([...waits, ...checks.ofEnvironment()]);
    const isKnown = (): boolean => waits !== undefined && (this.isGuarded || !this.pace.isInDoubt);
    if (!isKnown()) this.checkSheltered(step, isLast);
    this.guardIf(!isKnown() && isEssential);
    this.isSettled = isKnown();
    if (!this.isSettled && !isEssential) {
      const text = waits || this.sheltered.length > 0 ? IN_DOUBT : TOO_SHORT;
      this.add([{ kind: 'remark', text }, ...checks.ofResults(deciding)]);
      return;
    }
    this.add(checks.ofAll(deciding));
  }

  private checkSheltered(step: SuiteStep, isLast: boolean): void {
    const { waits, outputs } = this.pace.sheltered(isLast && !this.isGuarded);
    this.sheltered = outputs;
    if (waits.length > 0) this.add([...waits, ...new StepChecks(this.phrases, step).ofEnvironment()]);
    this.add(new StepChecks(this.phrases, narrowedTo(outputs, step)).ofAll([]));
  }

  private end(index: number): void {
    const { phrases, isSettled } = this;
    const [{ steps, never }] = this.tests;
    const step = steps[index];
    const checks = new StepChecks(phrases, step);
    const known = isSettled ? checks : new StepChecks(phrases, narrowedTo(this.sheltered, step));
    const watch = {
      throughout: [...(step.cause ? checks.ofEnvironment() : []), ...known.ofHazard()],
      atTheEnd: known.ofLastingOutputs(),
    };
    this.add([
      ...phrases.skipUnless(step.conditions?.need),
      ...phrases.captures(step, this.captured, never === undefined),
      ...checks.byNewHandles(isSettled),
      ...this.pace.stay(step, watch),
    ]);
    this.captured = capturedAfter(step, this.captured);
  }

  /** The largest group goes last and stays unindented, so that branches never nest deeply. */
  private part(phase: number, conditionOf: (test: Test) => SuiteStep['when']): void {
    const groups = groupBy(this.tests, (test) => JSON.stringify(conditionOf(test)));
    this.tests = groups.sort((a, b) => a.length - b.length).pop()!;
    for (const group of groups) {
      const branch = new ClockedScript(this.phrases, group, this.pace.copy());
      branch.isGuarded = this.isGuarded;
      branch.isSettled = this.isSettled;
      branch.sheltered = this.sheltered;
      branch.captured = this.captured;
      const requirements = this.phrases.requirements(conditionOf(group[0]));
      this.add([{ kind: 'branch', requirements, body: branch.write(phase + 1) }]);
    }
    this.add(this.phrases.goOnIf(conditionOf(this.tests[0])));
  }

  /** From here on, a mismatch is inconclusive. */
  private guardIf(isUnsure: boolean): void {
    if (!isUnsure || this.isGuarded) return;
    this.isGuarded = true;
    this.statements = [];
    this.outer.push({ kind: 'unsure', body: this.statements });
  }

  /** Two waits in a row become one. */
  private add(statements: readonly Statement[]): void {
    for (const statement of statements) {
      const last = this.statements.at(-1);
      if (statement.kind === 'wait' && last?.kind === 'wait') {
        last.seconds = tidy(last.seconds + statement.seconds);
        last.note = [last.note, statement.note].filter(Boolean).join(', and ');
      } else {
        this.statements.push(statement);
      }
    }
  }

  private stepsAt(index: number): SuiteStep[] {
    return this.tests.map(({ steps }) => steps[index]);
  }
}

function namesIn(steps: readonly SuiteStep[], part: 'given' | 'when'): string[] {
  return [...new Set(steps.flatMap((step) => Object.keys(step[part] ?? {})))];
}

/** What the conditions need to know of the state before the call. */
function namesOfEarlierReadings(steps: readonly SuiteStep[]): string[] {
  const conditions: Condition[] = steps
    .flatMap((step) => Object.values(step.conditions ?? {}))
    .filter(Boolean);
  return [...new Set(conditions.flatMap(readsIn).flatMap(({ name, before }) => (before ? [name] : [])))];
}
