import {
  type Expr,
  qualitativesIn,
  type QualitativeExpr,
  quantitiesIn,
  type Term,
  termsIn,
} from '../../model/expr.ts';
import type { Model, Variable } from '../../model/model.ts';
import { SIGNED } from '../../model/quantity.ts';
import type { QuantityType, ScalarType } from '../../model/types.ts';
import type { Law } from './laws.ts';

/** The variables that stand for one quantity. Directions are -1, 0 and 1. */
export interface Quantity {
  /** Of its magnitude. */
  id: number;
  type: QuantityType;
  direction: number;
  /** The sign of `rate(…)`. It is the direction, except that a saturating quantity can be held against it. */
  rate: number;
  /** The direction of the rate, where no other quantity has it. */
  curvature?: number;
  /**
   * Whether the model speaks of its rate, so that a change of direction is an event. Any other direction is
   * only a witness that the state is consistent, and may change unseen within an interval: that is chatter.
   */
  isTracked: boolean;
  /** Whether it keeps its magnitude across a jump. */
  isKept: boolean;
  /** For a quantity that stands for the difference between two sides of a comparison: those that it is made of. */
  sources?: number[];
}

const DIRECTION: ScalarType = { kind: 'range', min: -1, max: 1 };
const NO_DIRECTION: ScalarType = { kind: 'range', min: 0, max: 0 };

function isInfluence({ op }: QualitativeExpr): boolean {
  return op === 'I+' || op === 'I-';
}

function ratesIn(node: QualitativeExpr): number[] {
  const rates = node.operands.flatMap(termsIn).filter((term) => term.kind === 'rate');
  return [...rates, ...(isInfluence(node) ? [node.operands[1]] : [])].flatMap(quantitiesIn);
}

/** As in `rate(a) == -b`, where the direction of `b` is all that there is to know of the curvature of `a`. */
function isPlain({ op, operands }: QualitativeExpr): boolean {
  const isAtom = (term: Term): boolean =>
    !('operands' in term) || (['rate', 'negate'].includes(term.kind) && isAtom(term.operands[0]));
  return /^[<>=!]/.test(op) && operands.every(isAtom);
}

/** The variables of the finite model: the user's own in their places, and then what is added. */
export class Quantities {
  readonly variables: Variable[];
  readonly byId = new Map<number, Quantity>();

  /** `conditions` are the expressions whose changes must not go unseen. */
  constructor(model: Model, laws: readonly Law[], conditions: readonly Expr[]) {
    const isFree = ({ role }: Variable): boolean => role === 'input' || role === 'uncontrolled';
    this.variables = model.variables.map((variable) =>
      isFree(variable)
        ? { ...variable, role: 'hidden', stored: true }
        : { ...variable, stored: variable.stored || variable.type.kind === 'quantity' },
    );

    const nodes = qualitativesIn(conditions);
    const tracked = new Set(nodes.flatMap(ratesIn));
    const curved = new Set(nodes.filter((node) => !isPlain(node)).flatMap(ratesIn));
    const integrated = new Set(laws.flatMap(({ node }) => ratesIn(node)));
    const subjectsOf = (test: (law: Law) => boolean): Set<number> =>
      new Set(
        laws
          .filter(test)
          .flatMap(({ node }) =>
            node.operands.at(-1)!.kind === 'quantity' ? quantitiesIn(node.operands.at(-1)!) : [],
          ),
      );
    const constants = subjectsOf(({ node }) => node.op === 'constant');
    const proportional = subjectsOf(({ node }) => node.op.startsWith('P'));
    const steady = subjectsOf(
      ({ node, conditions: under }) => node.operands.length === 1 && under.length === 0,
    );

    model.variables.forEach((variable, id) => {
      const { type, role, stored } = variable;
      if (type.kind !== 'quantity') return;
      const keepsItsValue = stored && !integrated.has(id) && !proportional.has(id);
      const saturates = type.saturating && role !== 'input';
      const direction = this.addBeside(
        id,
        'direction',
        steady.has(id) || keepsItsValue ? NO_DIRECTION : DIRECTION,
      );
      const rate = saturates ? this.addBeside(id, 'rate', DIRECTION) : direction;
      const curvature =
        curved.has(id) && role !== 'input' ? this.addBeside(id, 'curvature', DIRECTION) : undefined;
      const isTracked = tracked.has(id) || role === 'input';
      const isKept = stored || isFree(variable) || constants.has(id) || integrated.has(id);
      this.byId.set(id, { id, type, direction, rate, curvature, isTracked, isKept });
    });
  }

  get all(): Quantity[] {
    return [...this.byId.values()];
  }

  /** The variables that chatter may change. */
  get witnesses(): number[] {
    return this.all.flatMap(({ isTracked, direction, rate, curvature }) => [
      ...new Set([...(isTracked ? [] : [direction, rate]), ...(curvature === undefined ? [] : [curvature])]),
    ]);
  }

  add(name: string, type: ScalarType, span: Variable['span'], beside?: number): number {
    return (
      this.variables.push({
        name,
        base: name,
        indices: [],
        type,
        span,
        role: 'bookkeeping',
        stored: true,
        beside,
      }) - 1
    );
  }

  addBeside(id: number, what: string, type: ScalarType): number {
    const { name, span } = this.variables[id];
    return this.add(`${what} of ${name}`, type, span, id);
  }

  addDifference(node: QualitativeExpr): Quantity {
    const sources = node.operands.flatMap(quantitiesIn);
    const id = this.add(
      `the difference in ${sources.map((source) => this.variables[source].name).join(' and ')}`,
      SIGNED,
      this.variables[sources[0]].span,
      sources.at(-1),
    );
    const direction = this.addBeside(id, 'direction', DIRECTION);
    const isMadeOfKept = (term: Term): boolean =>
      term.kind === 'quantity'
        ? this.byId.get(term.id)!.isKept
        : term.kind !== 'rate' && term.kind !== 'either';
    const isKept = node.operands.flatMap(termsIn).every(isMadeOfKept);
    this.byId.set(id, { id, type: SIGNED, direction, rate: direction, isTracked: false, isKept, sources });
    return this.byId.get(id)!;
  }
}
