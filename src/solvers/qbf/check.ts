import { HIGH, inputWire, invert, LOW, nodeOf, type Wire } from '../circuit/circuit.ts';
import { Substitution } from '../circuit/substitution.ts';
import { type Poll, unlessLimited } from '../limit.ts';
import {
  type Certificate,
  type Draft,
  type Game,
  goalOf,
  inputsOwnedBy,
  type Outline,
  type Quantifier,
  type Strategy,
} from './game.ts';
import { Prover } from './prover.ts';
import { Structure } from './structure.ts';

const WORK_PER_GATE = 8;
const MAX_GATES = 4_000_000;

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
    const certificate = draft.build(effort / 2);
    if (!wins(game, player, certificate, poll, effort)) throw new Error('A strategy failed its check.');
    return certificate.strategy;
  });
}

/**
 * Whether the strategy is legal and wins every play, and its outline holds. Nothing is taken on trust: the
 * strategy is put into the matrix, and fresh solvers look for a play that beats it. Beyond `effort` it throws.
 */
export function wins(
  game: Game,
  player: Quantifier,
  { strategy, outline }: Certificate,
  poll: Poll,
  effort: number,
): boolean {
  if (!isLegal(game, player, strategy)) return false;
  const { circuit } = game;
  const structure = new Structure(circuit, game.prefix);
  const prover = new Prover(circuit, poll, effort);
  const goal = new Substitution(circuit)
    .use({ wireFor: (input) => strategy.get(input) ?? inputWire(input) })
    .apply(goalOf(game, player));
  return (
    holds(outline, structure, prover) &&
    prover.follows(partsOf(structure, outline.claim), partsOf(structure, goal))
  );
}

/** The conjuncts, simplest first. */
function partsOf(structure: Structure, wire: Wire): Wire[] {
  return structure.allConjunctsOf(wire).sort((a, b) => a - b);
}

/** Within a case the strategy's multiplexers fall away, and often nothing is left to prove. */
function holds({ claim, cases, steps, order }: Outline, structure: Structure, prover: Prover): boolean {
  const { circuit } = structure;
  const substitution = new Substitution(circuit);
  const constants = new Map<number, Wire>();
  function simplifiedClaim(): Wire {
    const workBefore = substitution.work;
    const simplified = substitution.use({ constants }).apply(claim);
    prover.spend(WORK_PER_GATE * (substitution.work - workBefore));
    return simplified;
  }

  const excluded: Wire[] = [];
  for (const condition of cases) {
    constants.set(nodeOf(condition), HIGH ^ (condition & 1));
    const [premises, claims] = [partsOf(structure, condition), partsOf(structure, simplifiedClaim())];
    if (!prover.follows(premises, claims) && !prover.follows([...premises, ...excluded], claims)) {
      return false;
    }
    constants.set(nodeOf(condition), LOW ^ (condition & 1));
    excluded.push(invert(condition));
  }
  const rest = simplifiedClaim();
  const lemmas = steps.map((condition) => circuit.implies(condition, rest));
  return prover.follows(excluded, [...lemmas, ...partsOf(structure, rest)], order);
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
