import { type Bdd, BddManager, FALSE, not, TRUE } from '../../solvers/bdd/index.ts';
import { effortLimit, unlessLimited } from '../../solvers/limit.ts';
import { type Lit, negate } from '../../solvers/sat/index.ts';
import { AND, type Circuit, SOURCE } from './circuit.ts';
import type { Formula } from './formula.ts';
import type { Bench } from './simulation.ts';

const LIMITS = { registers: 64, nodes: 500_000, work: 3_000_000, steps: 2_000, decisions: 3_000 };

/** A node of a decision diagram. It names two others by their positions. */
interface Decision {
  register: number;
  ifTrue: number;
  ifFalse: number;
}

const UNREACHABLE = 0;
const REACHABLE = 1;
const ROOT = 2;

const known = new WeakMap<Circuit, Decision[] | undefined>();

/**
 * Rules out the states that the correct circuit cannot reach, where those are cheap to find. Many faults could show
 * only there. `state` has a literal for each register.
 */
export function requireReachable(bench: Bench, formula: Formula, state: readonly Lit[]): void {
  if (!known.has(bench.circuit)) known.set(bench.circuit, reachableStates(bench));
  const decisions = known.get(bench.circuit) ?? [];
  if (decisions.length === 0) return;
  const isVisited = Array.from({ length: ROOT + decisions.length }, () => formula.fresh());
  formula.require([negate(isVisited[UNREACHABLE])]);
  formula.require([isVisited[ROOT]]);
  decisions.forEach(({ register, ifTrue, ifFalse }, i) => {
    formula.require([negate(isVisited[ROOT + i]), negate(state[register]), isVisited[ifTrue]]);
    formula.require([negate(isVisited[ROOT + i]), state[register], isVisited[ifFalse]]);
  });
}

/** The positions of the decisions count from `ROOT`, after the two answers. */
function reachableStates({ circuit, effort }: Bench): Decision[] | undefined {
  if (circuit.registers.length > LIMITS.registers) return undefined;
  const bdds: BddManager = new BddManager({
    maxNodes: LIMITS.nodes,
    poll: () => {
      effort.poll();
      if (bdds.work > LIMITS.work) throw effortLimit();
    },
  });
  return unlessLimited(() => {
    const { states, current } = traverse(circuit, bdds);
    return bdds.size(states) <= LIMITS.decisions ? decisionsOf(bdds, states, current) : undefined;
  });
}

/** `current` has the BDD variable of each register. That for its next value follows it. */
function traverse(circuit: Circuit, bdds: BddManager): { states: Bdd; current: number[] } {
  const { registers, inputs } = circuit;
  const given = inputs.map(() => bdds.addVariables(1));
  const current = registers.map(() => bdds.addVariables(2));
  const functions = Array.from({ length: circuit.size }, () => FALSE);
  inputs.forEach((node, i) => (functions[node] = bdds.variable(given[i])));
  registers.forEach(({ node }, i) => (functions[node] = bdds.variable(current[i])));
  for (let node = 0; node < circuit.size; node++) {
    if (circuit.kinds[node] !== SOURCE) functions[node] = functionOf(circuit, bdds, node, functions);
    bdds.tidy(functions);
  }

  const parts = registers.map(({ next }, i) => not(bdds.xor(bdds.variable(current[i] + 1), functions[next])));
  let relation = TRUE;
  for (const part of parts) {
    relation = bdds.and(relation, part);
    bdds.tidy([relation, ...parts]);
  }
  relation = bdds.exists(relation, bdds.variableSet(given));

  const before = bdds.variableSet(current);
  const asCurrent = bdds.renaming(current.map((index) => [index + 1, index]));
  const resetValues = registers.map(({ initial }) => initial === 1);
  let states = bdds.cube(current, resetValues);
  for (let frontier = states, step = 0; frontier !== FALSE; step++) {
    if (step > LIMITS.steps) throw effortLimit();
    frontier = bdds.and(bdds.rename(bdds.andExists(frontier, relation, before), asCurrent), not(states));
    states = bdds.or(states, frontier);
    bdds.tidy([relation, states, frontier]);
  }
  return { states, current };
}

function functionOf(circuit: Circuit, bdds: BddManager, gate: number, functions: readonly Bdd[]): Bdd {
  const isAnd = circuit.kinds[gate] === AND;
  let result = isAnd ? TRUE : FALSE;
  for (const wire of circuit.operandsOf(gate)) {
    const operand = wire & 1 ? not(functions[wire >> 1]) : functions[wire >> 1];
    result = isAnd ? bdds.and(result, operand) : bdds.xor(result, operand);
  }
  return circuit.inversions[gate] ? not(result) : result;
}

function decisionsOf(bdds: BddManager, root: Bdd, current: readonly number[]): Decision[] {
  const positions = new Map([
    [FALSE, UNREACHABLE],
    [TRUE, REACHABLE],
  ]);
  const positionOf = (bdd: Bdd): number => {
    if (!positions.has(bdd)) positions.set(bdd, positions.size);
    return positions.get(bdd)!;
  };
  positionOf(root);
  const decisions: Decision[] = [];
  for (const [bdd, position] of positions) {
    if (position <= REACHABLE) continue;
    const { variable, high, low } = bdds.top(bdd);
    decisions.push({
      register: current.indexOf(variable),
      ifTrue: positionOf(high),
      ifFalse: positionOf(low),
    });
  }
  return decisions;
}
