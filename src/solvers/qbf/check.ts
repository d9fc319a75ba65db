import { TRUE } from '../bdd/index.ts';
import { inputWire, invert, nodeOf, type Wire } from '../circuit/circuit.ts';
import { Substitution } from '../circuit/substitution.ts';

import { CircuitCopy } from '../circuit/to-clauses.ts';
import { effortLimit, type Poll, unlessLimited } from '../limit.ts';
import { SatSolver } from '../sat/index.ts';
import { Diagrams } from './diagrams.ts';
import { type Draft, type Game, goalOf, inputsOwnedBy, type Quantifier, type Strategy } from './game.ts';
import { Structure } from './structure.ts';

const FIRST_ROUND_WORK = 2_000_000;
const CONFLICTS_PER_CALL = 200;
const WORK_PER_GATE = 50;
const MAX_GATES = 4_000_000;
const GATES_PER_POLL = 4096;

/** Builds a strategy and checks it, unless that is beyond `effort`. One that loses is a fault of the solver. */
export function checkedStrategy(
  game: Game,
  player: Quantifier,
  draft: Draft,
  poll: Poll,
  effort: number,
): Strategy | undefined {
  if (draft.size > Math.min(MAX_GATES, effort / WORK_PER_GATE)) return undefined;
  return unlessLimited(() => {
    const strategy = draft.build();
    if (!wins(game, player, strategy, poll, effort)) throw new Error('A strategy failed its check.');
    return strategy;
  });
}

/**
 * Whether the strategy is legal and wins every play. It shares no reasoning with the engines: the strategy is
 * put into the matrix, and a fresh solver looks for a play that beats it. Beyond `effort` it throws.
 */
export function wins(
  game: Game,
  player: Quantifier,
  strategy: Strategy,
  poll: Poll,
  effort: number,
): boolean {
  if (!isLegal(game, player, strategy)) return false;
  const { circuit } = game;
  const goal = new Substitution(circuit)
    .use({ wireFor: (input) => strategy.get(input) ?? inputWire(input) })
    .apply(goalOf(game, player));
  const open = new Structure(circuit, game.prefix).allConjunctsOf(goal).sort((a, b) => b - a);
  const solver = new SatSolver({ poll });
  const copy = new CircuitCopy(circuit, solver);
  circuit
    .gatesUnder(open, () => false)
    .forEach((gate, i) => {
      if (i % GATES_PER_POLL === 0) poll();
      copy.lit(2 * gate);
    });

  // One conjunct at a time, the simplest first, so that each that is proved helps with the next.

  for (let budget = FIRST_ROUND_WORK; ; budget *= 4) {
    while (open.length > 0 && solver.work < Math.min(budget, effort)) {
      const answer = solver.solve([copy.lit(invert(open.at(-1)!))], CONFLICTS_PER_CALL);
      if (answer === 'sat') return false;
      if (answer === 'unsat') solver.addClause([copy.lit(open.pop()!)]);
    }
    if (open.length === 0) return true;
    // What BDDs found, such as parities, can be beyond resolution.
    const answer = unlessLimited(() => holdAsBdds(game, open, poll, Math.min(budget, effort)));
    if (answer !== undefined) return answer;
    if (budget >= effort) throw effortLimit();
  }
}

function isLegal(game: Game, player: Quantifier, strategy: Strategy): boolean {
  const { circuit, prefix } = game;
  const owned = inputsOwnedBy(game, player);
  if (strategy.size !== owned.length) return false;
  // The player's own inputs count as innermost, so that no wire may read them.
  const visible = prefix.map((block) => (block.quantifier === player ? { ...block, inputs: [] } : block));
  const structure = new Structure(circuit, [...visible, { quantifier: player, inputs: owned }]);
  const isKnownAt = (depth: number, wire: Wire | undefined): boolean =>
    wire !== undefined && structure.depthOf(nodeOf(wire)) < depth;
  return prefix.every(
    ({ quantifier, inputs }, depth) =>
      quantifier !== player || inputs.every((input) => isKnownAt(depth, strategy.get(input))),
  );
}

function holdAsBdds({ circuit }: Game, wires: Wire[], poll: Poll, effort: number): boolean {
  const diagrams = new Diagrams(circuit, circuit.all(wires));
  diagrams.limitTo(effort, poll);
  return diagrams.fromWires(wires).every((f) => f === TRUE);
}
