import { Encoding } from '../../encoding/encoding.ts';
import { inputsOf } from '../../encoding/field.ts';
import { systemOf } from '../../encoding/system/build.ts';
import { type Latch, type Restrictions, UNRESTRICTED } from '../../encoding/system/system.ts';
import { hasDurations, isTimed, timelineOf } from '../../encoding/timeline.ts';
import { type Expr, nodesOf } from '../../model/expr.ts';
import { everyPartOf, type Formula, partsOf } from '../../model/formula.ts';
import type { Model, Property } from '../../model/model.ts';
import { idsWhere } from '../../model/queries.ts';
import { inputWire, invert, LOW } from '../../solvers/circuit/circuit.ts';
import type { Poll } from '../../solvers/limit.ts';
import { temporalPartsOf, withoutBounds } from './linear.ts';
import type { Branching, Problem, Question } from './question.ts';
import { Tableau } from './tableau.ts';

/** The questions behind one property, by their positions. */
export interface Entry {
  property: Property;
  /** Absent if it cannot be asked, and then there is an obstacle. */
  question?: number;
  obstacle?: string;
  /** Whether there is a fair path at all, where that is in doubt. */
  fairness?: number;
  /** Whether the left side of each implication ever holds. */
  premises: { formula: Formula; question: number }[];
}

export interface Wishes {
  properties: readonly Property[];
  counts?: boolean;
  /** A variable whose changes are wanted. */
  movesOf?: number;
}

const MOST_PREMISES = 20;

export function readsStep({ variables }: Model, expr: Expr): boolean {
  return nodesOf([expr]).some(
    (node) => node.kind === 'variable' && (node.next || variables[node.id].isTransient === true),
  );
}

/** The condition that a formula of CTL wants in every state, if that is all that it says. */
function invariantsIn(formula: Formula, truth = true): { formula: Formula; truth: boolean }[] | undefined {
  const { op, operands, bounds, expr } = formula;
  if (expr || bounds) return undefined;
  if (op === '!') return invariantsIn(operands[0], !truth);
  if (op === (truth ? 'AG' : 'EF') && operands[0].expr) return [{ formula: operands[0], truth }];
  const parts =
    op === (truth ? '&&' : '||') ? operands.map((operand) => invariantsIn(operand, truth)) : [undefined];
  return parts.includes(undefined) ? undefined : parts.flatMap((part) => part!);
}

/** Whether it holds wherever a fair path starts, by its form. `AG EX TRUE`, the usual test for deadlocks, is such a one. */
function isTrivial({ op, operands, expr }: Formula): boolean {
  if (expr) return expr.kind === 'constant' && expr.value === 1;
  if (op === '||') return operands.some(isTrivial);
  if (op === '->') return isTrivial(operands[1]);
  return /^([AE][XFG]|&&)$/.test(op) && operands.every(isTrivial);
}

/** Turns properties into questions about one system of bits. */
export class Inquiry {
  readonly model: Model;
  readonly encoding: Encoding;
  readonly problem: Problem;
  readonly entries: Entry[];
  readonly count?: number;
  readonly moves?: number;
  /** False where every run plainly goes on. */
  readonly mayEnd: boolean;
  readonly deadlock?: number;
  private readonly questions: Question[] = [];
  private readonly spare: Latch[] = [];
  private readonly premises = new Map<string, number>();
  private readonly compassion: Formula[];
  private readonly firstSpare: number;

  constructor(model: Model, { properties, counts, movesOf }: Wishes, poll: Poll) {
    const fairness = model.properties.filter(({ kind }) => kind === 'fair').map(({ formula }) => formula);
    this.model = model;
    this.compassion = fairness.filter(({ op }) => op === 'compassion');
    const formulas = properties.map(({ kind, formula }) =>
      kind === 'ltl' ? withoutBounds(formula) : formula,
    );
    const mostLatches = formulas.reduce(
      (sum, formula) =>
        sum + 2 * temporalPartsOf(formula).length + this.compassion.length + 2 * MOST_PREMISES + 2,
      this.compassion.length,
    );
    this.encoding = new Encoding(model, poll, 2 * mostLatches);
    const { encoding } = this;
    this.firstSpare = encoding.circuit.inputCount - 2 * mostLatches;

    this.entries = properties.map((property, i) => this.entryFor(property, formulas[i]));
    const bitsOf = (ids: number[]): number[] => inputsOf(ids.map((id) => encoding.layout.current[id]));
    const counted = idsWhere(model, ({ isTransient, role }) => !isTransient && role !== 'bookkeeping');
    if (counts) this.count = this.ask({ kind: 'count', inputs: bitsOf(counted) });
    if (movesOf !== undefined) this.moves = this.ask({ kind: 'moves', inputs: bitsOf([movesOf]) });

    const justice = fairness.flatMap(({ expr }) => (expr ? encoding.holds(expr) : []));
    const linear =
      this.compassion.length > 0
        ? this.ask({ kind: 'lasso', extra: plain(this.compassionate()) })
        : undefined;
    const hasEnded = model.stay ? encoding.holds(model.stay.hasEnded) : LOW;
    const system = systemOf(encoding, justice, this.spare);
    const isTemporal = ({ property: { kind }, question }: Entry): boolean =>
      question !== undefined && (kind === 'ltl' || kind === 'ctl');
    const isInDoubt = system.steps.length + justice.length > 0 && this.entries.some(isTemporal);
    const general = isInDoubt ? this.ask({ kind: 'lasso', extra: UNRESTRICTED }) : undefined;
    for (const entry of this.entries.filter(isTemporal)) {
      entry.fairness = (entry.property.kind === 'ltl' ? linear : undefined) ?? general;
    }
    this.mayEnd = !hasDurations(model) && (system.steps.length > 0 || hasEnded !== LOW);
    if (this.mayEnd && !timelineOf(model)) this.deadlock = this.ask({ kind: 'deadlock', hasEnded });
    this.problem = { system, questions: this.questions };
  }

  private ask(question: Question): number {
    return this.questions.push(question) - 1;
  }

  private entryFor(property: Property, formula: Formula): Entry {
    const { kind } = property;
    if (kind === 'psl') {
      return { property, premises: [], obstacle: 'PSL is not supported. Write it in CTL or LTL.' };
    }
    if (isTimed(this.model) && kind !== 'invariant') {
      return {
        property,
        premises: [],
        obstacle: 'A qualitative behaviour may end, so only invariants are checked with quantities.',
      };
    }
    const premises = everyPartOf(property.formula)
      .flatMap(({ op, operands: [left] }) =>
        op === '->' && left.expr && left.expr.kind !== 'constant' ? left : [],
      )
      .slice(0, MOST_PREMISES)
      .map((left) => ({ formula: left, question: this.premise(left, kind !== 'invariant') }));
    return { property, premises, question: this.ask(this.questionFor(kind, formula)) };
  }

  /** A temporal property sees only the states from which a fair path goes on. */
  private premise(formula: Formula, needsFuture: boolean): number {
    const key = `${this.encoding.holds(formula.expr!)} ${needsFuture}`;
    if (!this.premises.has(key)) this.premises.set(key, this.ask(this.reaching(formula, true, needsFuture)));
    return this.premises.get(key)!;
  }

  private questionFor(kind: Property['kind'], formula: Formula): Question {
    const { encoding } = this;
    if (kind === 'invariant') return this.reaching(formula, false, false);
    if (kind === 'ltl') {
      const isPlain = formula.op === 'G' && formula.operands[0].expr && this.compassion.length === 0;
      if (isPlain) return this.reaching(formula.operands[0], false, true);
      const tableau = this.compassionate();
      tableau.demand(formula, false);
      if (!tableau.isFinite) return { kind: 'lasso', extra: plain(tableau) };
      return {
        kind: 'reach',
        target: tableau.isSettled,
        needsFuture: true,
        extra: { ...plain(tableau), justice: [] },
      };
    }
    if (kind === 'ctl' && isTrivial(formula)) {
      return { kind: 'reach', target: LOW, needsFuture: false, extra: UNRESTRICTED };
    }
    const invariants = kind === 'ctl' ? invariantsIn(formula) : undefined;
    if (invariants) {
      const target = encoding.circuit.any(
        invariants.map((each) => encoding.holds(each.formula.expr!) ^ Number(each.truth)),
      );
      return { kind: 'reach', target, needsFuture: true, extra: UNRESTRICTED };
    }
    const parts = new Map(partsOf(formula).map((part, i) => [part, i]));
    const branching = (part: Formula): Branching => ({
      op: part.op,
      bounds: part.bounds,
      part: parts.get(part)!,
      operands: part.expr ? [] : part.operands.map(branching),
      wire: part.expr && encoding.holds(part.expr),
    });
    return { kind: kind === 'ctl' ? 'ctl' : 'compute', formula: branching(formula) };
  }

  /** A condition on a step is met in the state after it, which a latch remembers. */
  private reaching({ expr }: Formula, truth: boolean, needsFuture: boolean): Question {
    const wire = this.encoding.holds(expr!) ^ Number(!truth);
    if (!readsStep(this.model, expr!)) {
      return { kind: 'reach', target: wire, needsFuture, extra: UNRESTRICTED };
    }
    const { current, next } = this.newLatch();
    const extra = {
      initial: [invert(inputWire(current))],
      steps: [this.encoding.circuit.implies(inputWire(next), wire)],
      justice: [],
    };
    return { kind: 'reach', target: inputWire(current), needsFuture, extra };
  }

  private compassionate(): Tableau {
    const { encoding } = this;
    const tableau = new Tableau({
      circuit: encoding.circuit,
      wireOf: (expr) => encoding.holds(expr),
      newLatch: () => this.newLatch(),
    });
    for (const { operands } of this.compassion) {
      tableau.demandCompassion(operands.map(({ expr }) => encoding.holds(expr!)));
    }
    return tableau;
  }

  private newLatch(): Latch {
    const current = this.firstSpare + 2 * this.spare.length;
    this.spare.push({ current, next: current + 1 });
    return this.spare.at(-1)!;
  }
}

function plain({ initial, steps, justice }: Restrictions): Restrictions {
  return { initial, steps, justice };
}
