import { readsIn } from '../../model/condition.ts';
import { groupBy } from '../../model/group-by.ts';
import { canFail, isBounds, type SuiteStep, type Test } from '../suite.ts';
import { allowance, type Phrases } from './phrases.ts';
import type { Statement } from './statements.ts';

/** Writes the branches of a clocked test as one script. */
export class ClockedScript {
  private readonly phrases: Phrases;

  constructor(phrases: Phrases) {
    this.phrases = phrases;
  }

  /** A step has two phases, each ending in what the tests may part on: the environment, then the outputs. */
  statementsOf(family: readonly Test[], firstPhase: number, isGuarded = false): Statement[] {
    const outer: Statement[] = [];
    let statements = outer;
    let tests = family;
    for (let phase = firstPhase; phase < 2 * tests[0].steps.length; phase++) {
      const index = phase >> 1;
      const part = phase % 2 === 0 ? 'given' : 'when';
      if (part === 'given' && phase > firstPhase) statements.push({ kind: 'pause' });
      if (!isGuarded && tests.some((test) => test.steps[index].unsure)) {
        isGuarded = true;
        outer.push({ kind: 'unsure', body: (statements = []) });
      }
      statements.push(...this.actions(tests, index, part));

      // The largest group goes last and stays unindented, so that branches never nest deeply.
      const conditionOf = (test: Test): SuiteStep['when'] => test.steps[index][part];
      const groups = groupBy(tests, (test) => JSON.stringify(conditionOf(test)));
      tests = groups.sort((a, b) => a.length - b.length).pop()!;
      for (const group of groups) {
        const body = this.statementsOf(group, phase + 1, isGuarded);
        statements.push({
          kind: 'branch',
          requirements: this.phrases.requirements(conditionOf(group[0])),
          body,
        });
      }
      statements.push(...this.phrases.goOnIf(conditionOf(tests[0])));
      if (part === 'given') continue;
      const step = tests[0].steps[index];
      statements.push(...this.phrases.skipUnless(step.conditions?.need), ...this.duration(step));
    }
    return outer;
  }

  /** What the tests all do in a phase, up to reading what they may part on. */
  private actions(tests: readonly Test[], index: number, part: 'given' | 'when'): Statement[] {
    const { steps } = tests[0];
    const deciding = [...new Set(tests.flatMap((test) => Object.keys(test.steps[index][part] ?? {})))];
    const step = steps[index];
    const { assume } = step.conditions ?? {};
    if (part === 'when') {
      return [
        ...this.phrases.skipUnless(assume),
        ...this.phrases.settings(step, steps[index - 1]),
        ...this.checks(step, deciding),
      ];
    }
    const conditions = tests
      .flatMap((test) => Object.values(test.steps[index].conditions ?? {}))
      .filter(Boolean);
    const remembered = new Set(
      conditions.flatMap(readsIn).flatMap(({ name, before }) => (before ? [name] : [])),
    );
    return [
      ...[...remembered].map((name): Statement => ({
        kind: 'read',
        variable: this.phrases.variables.get(name)!,
        before: true,
        invocation: this.phrases.access(name),
      })),
      ...this.phrases.call(step),
      ...deciding.flatMap((name) => this.phrases.read(name)),
    ];
  }

  /** The branches agree on what is allowed in a step, and differ only in what they want. */
  private checks({ expect, allowed, conditions }: SuiteStep, deciding: string[]): Statement[] {
    const expected = { ...expect, ...allowed };
    const checks = this.phrases
      .requirements(expected)
      .filter((check) => canFail(check.expected, check.variable.type));
    const ranged = checks.filter((check) => isBounds(check.expected)).map(({ variable }) => variable.name);
    const condition = conditions?.forbid ?? conditions?.check;
    const related = condition ? readsIn(condition).flatMap(({ name, before }) => (before ? [] : [name])) : [];
    const kept = new Set([...deciding, ...ranged, ...related]);
    const direct = checks.filter(({ variable }) => !kept.has(variable.name));
    return [
      ...direct.map((check): Statement => ({
        kind: 'check',
        ...check,
        invocation: this.phrases.access(check.variable.name),
      })),
      ...[...kept].flatMap((name) =>
        this.phrases.read(name, expect && Object.hasOwn(expected, name) ? expected[name] : undefined),
      ),
      ...(condition ? [{ kind: 'assert', condition, truth: !conditions?.forbid } as const] : []),
    ];
  }

  private duration({ seconds, conditions }: SuiteStep): Statement[] {
    if (seconds === undefined) return [];
    if (!conditions?.forbid) return [{ kind: 'wait', seconds }];
    const { statement, every } = allowance(seconds);
    return [statement, { kind: 'hold', every, body: this.phrases.forbid(conditions.forbid) }];
  }
}
