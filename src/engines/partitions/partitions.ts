import type { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import { describeExpr } from '../../language/printer/expression.ts';
import { asAssignment, type Expr, fails, primedIn } from '../../model/expr.ts';
import type { Rule } from '../../model/model.ts';
import type { Poll } from '../../solvers/limit.ts';
import { conjunctionOf } from '../goals/cases.ts';
import { alternativesOf, isProviso } from './alternatives.ts';
import { boundsOfArguments, edgesOf, plain } from './boundaries.ts';

/** Some of the steps that a rule allows. There is at least one, though perhaps in no state that can be reached. */
export interface Partition {
  /** A position among the model's rules. */
  rule: number;
  /** The cases of a rule exclude each other, and leave none of its steps out. */
  kind: 'case' | 'boundary';
  /** What tells these steps from the rule's others. */
  conditions: Expr[];
  name: string;
}

export interface Partitioning {
  partitions: Partition[];
  /** The rules that have more cases than were made. */
  cutOff: Rule[];
}

const MOST_CASES = 64;
const MOST_CONFLICTS = 100_000;

export const TOO_MANY_CASES = `It is split into no more than ${MOST_CASES} cases, and has more.`;

/** Splits each operation and transition of a clocked model into its cases and their boundaries. */
export function partition(encoding: Encoding, poll: Poll): Partitioning {
  // A SAT solver settles every clause that it has, so each action gets its own. Z3 is given only the facts of a question.
  const solvers: Unrolling[] = [];
  const splitters = encoding.model.rules.map(({ action }, position) => {
    const solver = (solvers[encoding.integers ? 0 : action!] ??= unroll(encoding, poll, MOST_CONFLICTS));
    return new Splitter(solver, position, poll);
  });
  return {
    partitions: splitters.flatMap((splitter) => splitter.partitions()),
    cutOff: splitters.filter(({ isCutOff }) => isCutOff).map(({ rule }) => rule),
  };
}

class Splitter {
  readonly rule: Rule;
  isCutOff = false;
  private readonly solver: Unrolling;
  private readonly position: number;
  private readonly action: number;
  private readonly poll: Poll;
  private readonly isTaken: number[];

  constructor(solver: Unrolling, position: number, poll: Poll) {
    const { encoding } = solver;
    this.solver = solver;
    this.position = position;
    this.poll = poll;
    this.rule = encoding.model.rules[position];
    this.action = this.rule.action!;
    this.isTaken = [
      solver.isStateAt(0),
      solver.isStateAt(1),
      solver.at(0, encoding.stepBy(this.action)),
      solver.at(0, encoding.call(this.action).taken.get(this.rule)!),
    ];
  }

  partitions(): Partition[] {
    const { model } = this.solver.encoding;
    const cases = this.cases();
    if (cases.length === 0) return [];
    const texts = cases.map((literals) => new Set(literals.map((literal) => this.describe([literal]))));
    const isCommon = (literal: Expr): boolean => texts.every((own) => own.has(this.describe([literal])));
    const common = [...cases[0].filter(isCommon), ...boundsOfArguments(model.actions[this.action])];
    const particular = cases.map((literals) => literals.filter((literal) => !isCommon(literal)));
    const telling = particular.map((literals) => this.withoutConsequences(literals));
    const boundaries = [
      ...this.boundaries([], common),
      ...telling.flatMap((conditions, i) => this.boundaries(conditions, particular[i])),
    ];
    const all = [
      ...telling.map((conditions) => this.named('case', conditions)),
      ...boundaries.map((conditions) => this.named('boundary', conditions)),
    ];
    return all.filter(({ name }, i) => all.findIndex((other) => other.name === name) === i);
  }

  /** Each is a list of conditions that are split no further. */
  private cases(): Expr[][] {
    const { guards, effects } = this.rule;
    const done: Expr[][] = [];
    const open = this.isPossible([])
      ? [{ literals: [] as Expr[], pending: [...guards, ...effects].map(({ expr }) => expr) }]
      : [];
    for (let top = open.pop(); top; top = open.pop()) {
      const { literals, pending } = top;
      if (pending.length === 0) {
        done.push(literals);
        continue;
      }
      const [next, ...later] = pending;
      const alternatives = alternativesOf(next);
      const parts = alternatives
        ?.map(({ reasons, provisos }) => ({
          literals: [...literals, ...provisos],
          pending: [...reasons, ...later],
        }))
        .filter((part) => alternatives.length === 1 || this.isPossible([...part.literals, ...part.pending]));
      const isTooMany = parts !== undefined && done.length + open.length + parts.length > MOST_CASES;
      this.isCutOff ||= isTooMany;
      if (parts && !isTooMany) open.push(...parts.reverse());
      else open.push({ literals: [...literals, next], pending: later });
    }
    return done;
  }

  private boundaries(conditions: Expr[], literals: Expr[]): Expr[][] {
    const { model } = this.solver.encoding;
    return literals
      .flatMap((literal) => edgesOf(model, model.actions[this.action], literal))
      .flatMap((equations) => equations.find((equation) => this.isPossible([...conditions, equation])) ?? [])
      .filter((equation) => !this.follows(equation, conditions))
      .map((equation) => [...this.withoutConsequences(conditions, equation), equation]);
  }

  /** A tester aims at what holds before the call, and a reason says more than a proviso, so those are kept longest. */
  private withoutConsequences(literals: Expr[], ...given: Expr[]): Expr[] {
    const isOutcome = (literal: Expr): boolean => primedIn(literal).length > 0;
    const { variables } = this.solver.encoding.model;
    const setsFlag = (literal: Expr): boolean => {
      const place = asAssignment(literal)?.place;
      return place?.kind === 'variable' && variables[place.id].type.kind === 'bool';
    };
    const worthOf = (literal: Expr): number =>
      setsFlag(literal) ? -1 : 2 * Number(!isOutcome(literal)) + Number(!isProviso(literal));
    let kept = [...new Set(literals)].sort((a, b) => worthOf(b) - worthOf(a));
    for (const literal of kept.toReversed()) {
      const others = kept.filter((other) => other !== literal);
      const premises = others.filter((other) => worthOf(other) >= worthOf(literal));
      const isIdle = !this.isPossible([...others, ...given, fails(literal)], [this.solver.isStateAt(0)]);
      if (isIdle || this.follows(literal, [...premises, ...given])) kept = others;
    }
    return kept;
  }

  private follows(conclusion: Expr, premises: Expr[]): boolean {
    return !this.isPossible([...premises, fails(conclusion)]);
  }

  private isPossible(conditions: Expr[], setting = this.isTaken): boolean {
    const { solver, action } = this;
    this.poll();
    const facts = conditions.map((condition) => solver.at(0, solver.encoding.holds(condition, action)));
    return solver.isPossible([...setting, ...facts]);
  }

  private describe(conditions: Expr[]): string {
    return describeExpr(this.solver.encoding.model, conjunctionOf(conditions.map(plain)), this.action);
  }

  private named(kind: Partition['kind'], conditions: Expr[]): Partition {
    const { name } = this.rule;
    const label = conditions.length > 0 ? `${name} where ${this.describe(conditions)}` : name;
    return { rule: this.position, kind, conditions, name: label };
  }
}
