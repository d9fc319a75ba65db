import { holds } from '../../model/evaluate.ts';
import { partsOf } from '../../model/formula.ts';

// Model checking on graphs that are written out. A set is a list of booleans, one for each node.

const both = (a, b) => a.map((value, i) => value && b[i]);
const either = (a, b) => a.map((value, i) => value || b[i]);
const outside = (set) => set.map((value) => !value);

const CONNECTIVES = {
  '!': (a) => !a,
  '&&': (...all) => all.every(Boolean),
  '||': (...all) => all.some(Boolean),
  '->': (a, b) => !a || b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
};

function fixpoint(start, step) {
  const next = step(start);
  return next.every((value, i) => value === start[i]) ? start : fixpoint(next, step);
}

class Graph {
  constructor(successors, justice) {
    this.successors = successors;
    this.all = successors.map(() => true);
    this.justice = [this.all, ...justice];
    this.fair = this.forEver(this.all);
  }

  before(set) {
    return this.successors.map((next) => next.some((node) => set[node]));
  }

  until(through, target) {
    return fixpoint(target, (set) => either(set, both(through, this.before(set))));
  }

  forEver(within) {
    const narrowed = (set, condition) => both(set, this.before(this.until(set, both(set, condition))));
    return fixpoint(within, (set) => this.justice.reduce(narrowed, set));
  }
}

/** Verdicts from the definitions, for a model that `Explicit` has written out. */
export class ExplicitChecker {
  constructor(explicit) {
    this.explicit = explicit;
    this.states = explicit.reachable();
    const positions = new Map(this.states.map((state, i) => [state, i]));
    this.initial = explicit.initial.map((state) => positions.get(state));
    const hasEnded = (state) => explicit.calls.every((call) => !explicit.successors(state, call));
    this.ended = this.states.map(hasEnded);
    const successors = this.states.map((state, node) => {
      if (this.ended[node] && !explicit.model.allowsDeadlock) return [node];
      const outcomes = explicit.calls.flatMap((call) => explicit.successors(state, call) ?? []);
      return [...new Set(outcomes)].map((after) => positions.get(after));
    });
    const fairness = explicit.model.properties.filter(({ kind }) => kind === 'fair');
    this.justice = fairness.map(({ formula }) => this.where(formula.expr));
    this.graph = new Graph(successors, this.justice);
  }

  verdictOn({ kind, formula }) {
    if (this.initial.length === 0) return 'vacuous';
    if (kind === 'invariant') return this.where(formula.expr).every(Boolean) ? 'holds' : 'fails';
    const starts = this.initial.filter((node) => this.graph.fair[node]);
    if (starts.length === 0) return 'vacuous';
    if (kind === 'ltl') return this.isBrokenBySomePath(formula) ? 'fails' : 'holds';
    const satisfying = this.branching(formula);
    return starts.every((node) => satisfying[node]) ? 'holds' : 'fails';
  }

  /** The number of states in a shortest run to the set, if there is one. */
  distanceTo(set) {
    let reached = this.states.map((_, node) => this.initial.includes(node));
    for (let length = 1; length <= this.states.length; length++) {
      if (both(reached, set).some(Boolean)) return length;
      const following = new Set(this.graph.successors.filter((_, node) => reached[node]).flat());
      reached = reached.map((value, node) => value || following.has(node));
    }
    return undefined;
  }

  where(expr) {
    return this.states.map((state) => holds(expr, this.explicit.reference.valuation(state)));
  }

  branching({ op, operands, expr }) {
    if (expr) return this.where(expr);
    const { graph } = this;
    const sets = operands.map((operand) => this.branching(operand));
    const [a, b] = sets;
    const until = (through, target) => graph.until(through, both(target, graph.fair));
    const meanings = {
      EX: () => graph.before(both(a, graph.fair)),
      AX: () => outside(graph.before(both(outside(a), graph.fair))),
      EF: () => until(graph.all, a),
      AG: () => outside(until(graph.all, outside(a))),
      EG: () => graph.forEver(a),
      AF: () => outside(graph.forEver(outside(a))),
      EU: () => until(a, b),
      AU: () => outside(either(graph.forEver(outside(b)), until(outside(b), outside(either(a, b))))),
    };
    return meanings[op]?.() ?? this.states.map((_, i) => CONNECTIVES[op](...sets.map((set) => set[i])));
  }

  /** The textbook product: a node is a state with a guess at the truth of every temporal part. */
  isBrokenBySomePath(formula) {
    const temporal = partsOf(formula).filter(({ op }) => /^[A-Z]$/.test(op));
    const atoms = new Map(partsOf(formula).map((part) => [part, part.expr && this.where(part.expr)]));
    const guesses = Array.from({ length: 2 ** temporal.length }, (_, guess) => guess);
    const nodes = this.states.flatMap((_, state) => guesses.map((guess) => ({ state, guess })));

    function truth(part, node) {
      if (part.expr) return atoms.get(part)[node.state];
      if (temporal.includes(part)) return ((node.guess >> temporal.indexOf(part)) & 1) === 1;
      return CONNECTIVES[part.op](...part.operands.map((operand) => truth(operand, node)));
    }
    /** Whether the guess at a node fits that at its neighbour: the next one, or the one before, if any. */
    function fits(part, node, neighbour) {
      const [a, b] = part.operands.map((operand) => truth(operand, node));
      const there = (what) => (neighbour ? truth(what, neighbour) : 'ZH'.includes(part.op));
      if ('XYZ'.includes(part.op)) return truth(part, node) === there(part.operands[0]);
      const rest = there(part);
      const [eventually, always, until] = [a || rest, a && rest, b || (a && rest)];
      const expansion = { F: eventually, O: eventually, G: always, H: always, U: until, S: until };
      return truth(part, node) === (expansion[part.op] ?? (b && (a || rest)));
    }
    const past = temporal.filter(({ op }) => 'YZHOS'.includes(op));
    const future = temporal.filter((part) => !past.includes(part));
    const successors = nodes.map((node) =>
      this.graph.successors[node.state]
        .flatMap((state) => guesses.map((guess) => state * guesses.length + guess))
        .filter((next) => future.every((part) => fits(part, node, nodes[next])))
        .filter((next) => past.every((part) => fits(part, nodes[next], node))),
    );
    const kept = future
      .filter(({ op }) => op !== 'X')
      .map((part) => {
        const promises = 'FU'.includes(part.op);
        return nodes.map(
          (node) => truth(part, node) !== promises || truth(part.operands.at(-1), node) === promises,
        );
      });
    const { fair } = new Graph(successors, [
      ...kept,
      ...this.justice.map((set) => nodes.map(({ state }) => set[state])),
    ]);
    const isFirst = (node) => this.initial.includes(node.state) && past.every((part) => fits(part, node));
    return nodes.some((node, i) => fair[i] && isFirst(node) && !truth(formula, node));
  }
}
