import { nodeOf, type Wire } from '../../circuit/circuit.ts';
import { type Lit, literal, variableOf } from '../../sat/index.ts';
import { Encoder } from '../encoder.ts';
import { type Game, goalOf } from '../game.ts';
import { Structure } from '../structure.ts';

/** 0 for the player of the outermost block, and 1 for the other. It is the parity of their depths. */
export type Side = number;

/** How a constraint was learned. Only what leads to the last one goes into the strategy. */
export interface Derivation {
  order: number;
  premises: Derivation[];
  /** The opponent's literals that were dropped, and what remained. */
  reductions: { dropped: Lit[]; kept: Lit[] }[];
}

/** A clause that one side must satisfy. Those of 'forall' are the negations of cubes. */
export interface Constraint {
  side: Side;
  lits: Lit[];
  /** The number of decision levels in it when it was learned, or 0 if it was given. */
  glue: number;
  /** The conflict that last needed it. */
  lastUse: number;
  derivation?: Derivation;
}

/** Each side's goal as clauses, with variables of its own for the gates. Variables ascend by depth. */
export interface Problem {
  depths: Int32Array;
  wires: Wire[];
  constraints: Constraint[];
}

export function toProblem(game: Game): Problem {
  const structure = new Structure(game.circuit, game.prefix);
  const variables: { node: number; depth: number }[] = [];
  const constraints: Constraint[] = [];
  const inputs = new Map<number, number>();
  for (const side of [0, 1]) {
    const gates = new Map<number, number>();
    function variableFor(node: number): number {
      const known = structure.isGate(node) ? gates : inputs;
      if (!known.has(node)) {
        const depth = structure.depthOf(node);
        // A gate is set in the side's first block at which its value is known.
        const isDelayed = structure.isGate(node) && depth % 2 !== side;
        known.set(node, variables.push({ node, depth: isDelayed ? depth + 1 : depth }) - 1);
      }
      return known.get(node)!;
    }
    const addClause = (lits: Lit[]): void => {
      const distinct = new Set(lits);
      if (!lits.some((lit) => distinct.has(lit ^ 1))) {
        constraints.push({ side, lits: [...distinct], glue: 0, lastUse: 0 });
      }
    };
    const goal = goalOf(game, game.prefix[0].quantifier) ^ side;
    new Encoder(structure, { variableFor, addClause }, { isExact: true }).require(goal);
  }

  const sorted = [...variables.keys()].sort((a, b) => variables[a].depth - variables[b].depth);
  const renumbered = new Int32Array(sorted.length);
  sorted.forEach((variable, place) => (renumbered[variable] = place));
  for (const constraint of constraints) {
    constraint.lits = constraint.lits.map((lit) => literal(renumbered[variableOf(lit)]) | (lit & 1));
  }
  return {
    depths: Int32Array.from(sorted, (variable) => variables[variable].depth),
    wires: sorted.map((variable) => 2 * variables[variable].node),
    constraints,
  };
}

export function wireOf({ wires }: Problem, lit: Lit): Wire {
  return wires[variableOf(lit)] ^ (lit & 1);
}

export function inputOf(problem: Problem, lit: Lit): number {
  return nodeOf(wireOf(problem, lit)) - 1;
}
