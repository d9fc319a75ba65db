import { type Condition, readsIn } from '../../model/condition.ts';
import type { Model, Slot, Variable } from '../../model/model.ts';
import { boundsOf, sizeOf, type Value } from '../../model/types.ts';
import { expectedOf } from '../concrete.ts';
import { describeCondition } from '../dialect.ts';
import { describeValues } from '../describe.ts';
import { countExpected, type Expected, isBounds, type Suite, type SuiteStep, type Test } from '../suite.ts';
import type { Contract, Method } from './contract.ts';

// The one intermediate form of exported tests. Each target language renders it.

export type Literal = Value | Literal[];

export interface Invocation {
  method: Method;
  args: Literal[];
}

export interface Requirement {
  variable: Variable;
  expected: Expected;
}

export type Statement =
  | { kind: 'pause' }
  | { kind: 'do'; invocation: Invocation }
  | { kind: 'read'; variable: Variable; before?: true; invocation: Invocation }
  // Without an invocation, it checks what was last read.
  | ({ kind: 'check'; invocation?: Invocation } & Requirement)
  | { kind: 'assert'; condition: Condition; truth: boolean }
  | { kind: 'skipUnless'; condition: Condition; message: string }
  // The test ends after the body.
  | { kind: 'branch'; requirements: Requirement[]; body: Statement[] }
  | { kind: 'goOnIf'; requirements: Requirement[]; message: string }
  | { kind: 'unsure'; body: Statement[] };

export interface Script {
  name: string;
  notes: string[];
  initial: Record<string, Value>;
  statements: Statement[];
}

export const UNSURE =
  'Inconclusive: the model may not permit a step of this test, and the system did not go along.';

/** One script for each test that can be run. The branches of an adaptive test become one. */
export function scriptsOf(model: Model, contract: Contract, suite: Suite): Script[] {
  const writer = new ScriptWriter(model, contract);
  const families = new Map<string, Test[]>();
  for (const test of suite.tests) {
    if (!test.abstract) families.set(test.covers[0], [...(families.get(test.covers[0]) ?? []), test]);
  }
  const goals = new Map(suite.goals.map((goal) => [goal.name, goal]));
  return [...families].map(([name, tests]) => {
    const { covers, never, steps } = tests[0];
    const requirements = new Set(covers.flatMap((covered) => goals.get(covered)!.requirements ?? []));
    const { certainty, reason } = goals.get(name)!;
    const notes = [
      covers.length > 1 && `Also covers: ${covers.slice(1).join(', ')}`,
      requirements.size > 0 && `Requirements: ${[...requirements].join(', ')}`,
      never !== undefined && `Hazard, never: ${never}`,
      certainty !== 'certain' && `This test is ${certainty}. ${reason}`,
    ];
    // Where branches start with different inputs, those are set only once the environment has been read.
    const isShared = ([input, value]: [string, Value]): boolean =>
      tests.every((test) => test.steps[0].set[input] === value);
    const initial = Object.fromEntries(Object.entries(steps[0].set).filter(isShared));
    return {
      name,
      notes: notes.filter((note) => note !== false),
      initial,
      statements: writer.statementsOf(tests, 0),
    };
  });
}

class ScriptWriter {
  private readonly model: Model;
  private readonly contract: Contract;
  private readonly variables: Map<string, Variable>;

  constructor(model: Model, contract: Contract) {
    this.model = model;
    this.contract = contract;
    this.variables = new Map(model.variables.map((variable) => [variable.name, variable]));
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
        statements.push({ kind: 'branch', requirements: this.requirements(conditionOf(group[0])), body });
      }
      statements.push(...this.goOnIf(conditionOf(tests[0])));
      if (part === 'when') statements.push(...this.skipUnless(tests[0].steps[index].conditions?.need));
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
        ...this.skipUnless(assume),
        ...this.settings(step, steps[index - 1]),
        ...this.checks(step, deciding),
      ];
    }
    const checks = tests.flatMap((test) => test.steps[index].conditions?.check ?? []);
    const remembered = new Set(checks.flatMap(readsIn).flatMap(({ name, before }) => (before ? [name] : [])));
    return [
      ...[...remembered].map((name): Statement => ({
        kind: 'read',
        variable: this.variables.get(name)!,
        before: true,
        invocation: this.access(name),
      })),
      ...this.call(step),
      ...deciding.flatMap((name) => this.read(name)),
    ];
  }

  private skipUnless(condition?: Condition): Statement[] {
    if (!condition) return [];
    const message = `Inconclusive: this test needs ${describeCondition(condition)}.`;
    return [
      ...readsIn(condition).flatMap(({ name }) => this.read(name)),
      { kind: 'skipUnless', condition, message },
    ];
  }

  private goOnIf(values: SuiteStep['when']): Statement[] {
    if (!values) return [];
    const message = `Inconclusive: this test needs ${describeValues(values)}.`;
    return [{ kind: 'goOnIf', requirements: this.requirements(values), message }];
  }

  private call({ call }: SuiteStep): Statement[] {
    if (!call) return [];
    const method = this.contract.calls.get(call.name)!;
    const { parameters } = this.model.actions.find(({ name }) => name === call.name)!;
    const args = method.parameters.map(({ name }) =>
      nest(
        parameters.filter(({ base }) => base === name),
        call.args,
      ),
    );
    return [{ kind: 'do', invocation: { method, args } }];
  }

  private settings({ set }: SuiteStep, before?: SuiteStep): Statement[] {
    const changed = Object.entries(set).filter(([name, value]) => before?.set[name] !== value);
    return changed.map(([name, value]) => ({ kind: 'do', invocation: this.access(name, value) }));
  }

  /** The branches agree on what is allowed in a step, and differ only in what they want. */
  private checks({ expect, allowed, conditions }: SuiteStep, deciding: string[]): Statement[] {
    const expected = { ...expect, ...allowed };
    const checks = this.requirements(expected).filter(
      (check) => countExpected(check.expected) < sizeOf(check.variable.type),
    );
    const ranged = checks.filter((check) => isBounds(check.expected)).map(({ variable }) => variable.name);
    const condition = conditions?.forbid ?? conditions?.check;
    const related = condition ? readsIn(condition).flatMap(({ name, before }) => (before ? [] : [name])) : [];
    const kept = new Set([...deciding, ...ranged, ...related]);
    const direct = checks.filter(({ variable }) => !kept.has(variable.name));
    return [
      ...direct.map((check): Statement => ({
        kind: 'check',
        ...check,
        invocation: this.access(check.variable.name),
      })),
      ...[...kept].flatMap((name) =>
        this.read(name, expect && Object.hasOwn(expected, name) ? expected[name] : undefined),
      ),
      ...(condition ? [{ kind: 'assert', condition, truth: !conditions?.forbid } as const] : []),
    ];
  }

  private requirements(values: Record<string, Expected> = {}): Requirement[] {
    return Object.entries(values).map(([name, expected]) => ({
      variable: this.variables.get(name)!,
      expected,
    }));
  }

  /** A value outside its type fails the test. It would otherwise match no branch, and pass for inconclusive. */
  private read(name: string, allowed?: Expected): Statement[] {
    const variable = this.variables.get(name)!;
    const expected = allowed ?? expectedOf(variable.type, boundsOf(variable.type));
    return [
      { kind: 'read', variable, invocation: this.access(name) },
      { kind: 'check', variable, expected },
    ];
  }

  private access(name: string, ...value: Value[]): Invocation {
    const { base, indices } = this.variables.get(name)!;
    return { method: this.contract.variables.get(base)!, args: [...indices, ...value] };
  }
}

/** The elements of one parameter as the nested array that they came from. */
function nest(slots: readonly Slot[], values: Record<string, Value>, depth = 0): Literal {
  if (depth === slots[0].indices.length) return values[slots[0].name];
  return groupBy(slots, (slot) => slot.indices[depth]).map((group) => nest(group, values, depth + 1));
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return [...groups.values()];
}

export function everyStatement(statements: readonly Statement[]): Statement[] {
  return statements.flatMap((statement) =>
    'body' in statement ? [statement, ...everyStatement(statement.body)] : statement,
  );
}
