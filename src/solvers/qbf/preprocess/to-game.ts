import { Circuit, inputWire, invert, LOW, type Wire } from '../../circuit/circuit.ts';
import { Substitution } from '../../circuit/substitution.ts';
import type { Poll } from '../../limit.ts';
import { type Lit, variableOf } from '../../sat/index.ts';
import type { Formula } from '../formula.ts';
import { alternating, type Game, inputsOwnedBy, type Quantifier, type Strategy } from '../game.ts';
import { Structure } from '../structure.ts';
import { Gates } from './gates.ts';
import type { Matrix } from './matrix.ts';

/** A simplified formula as a game. Each variable is the circuit's input with the same number. */
export interface Reduction {
  game: Game;
  /** Turns a strategy in the game into one for the formula as it was given. */
  restore: (player: Quantifier, strategy: Strategy) => Strategy;
}

function wireOf(lit: Lit): Wire {
  return inputWire(variableOf(lit)) ^ (lit & 1);
}

/** The formula as it stands, without a look at what it means. */
export function literalGame({ prefix, clauses }: Formula, circuit: Circuit): Game {
  return { circuit, prefix, matrix: circuit.all(clauses.map((clause) => circuit.any(clause.map(wireOf)))) };
}

/** Gates take the place of the variables that they define. */
export function toGame(formula: Formula, matrix: Matrix, poll: Poll): Reduction {
  const gates = new Gates(matrix);
  const circuit = new Circuit(formula.variables, poll);
  const prefix = alternating(
    matrix.prefix.map((block) => ({
      ...block,
      inputs: block.inputs.filter((variable) => !gates.byVariable.has(variable)),
    })),
  );
  const structure = new Structure(circuit, prefix);
  const wires = Int32Array.from({ length: formula.variables }, (_, variable) => inputWire(variable));
  const anyOf = (lits: readonly Lit[]): Wire => structure.any(lits.map((lit) => wires[lit >> 1] ^ (lit & 1)));
  for (const variable of operandsFirst(gates)) {
    const { output, conditions } = gates.byVariable.get(variable)!;
    wires[variable] = structure.all(conditions.map(anyOf)) ^ (output & 1);
  }
  const constraints = matrix.clauses.filter((clause) => !gates.consumed.has(clause));
  const game = { circuit, prefix, matrix: structure.all(constraints.map(({ lits }) => anyOf(lits))) };
  const repairs = matrix.repairs.toReversed();

  function restore(player: Quantifier, strategy: Strategy): Strategy {
    const owned = new Set(inputsOwnedBy(formula, player));
    const played = new Substitution(circuit).use({
      wireFor: (input) => strategy.get(input) ?? (owned.has(input) ? LOW : inputWire(input)),
    });
    const restored: Strategy = new Map(
      [...owned].map((variable) => [variable, played.apply(wires[variable])]),
    );
    const valueOf = (lit: Lit): Wire => (restored.get(lit >> 1) ?? inputWire(lit >> 1)) ^ (lit & 1);
    for (const { unless, lits } of repairs.filter((repair) => repair.player === player)) {
      const applies = invert(circuit.any(unless.map(valueOf)));
      for (const lit of lits) restored.set(variableOf(lit), circuit.or(applies, valueOf(lit)) ^ (lit & 1));
    }
    return restored;
  }

  return { game, restore };
}

function operandsFirst({ byVariable }: Gates): Set<number> {
  const ordered = new Set<number>();
  const pending = [...byVariable.keys()];
  while (pending.length > 0) {
    const variable = pending.at(-1)!;
    const sizeBefore = pending.length;
    for (const condition of ordered.has(variable) ? [] : byVariable.get(variable)!.conditions) {
      for (const operand of condition.map(variableOf)) {
        if (byVariable.has(operand) && !ordered.has(operand)) pending.push(operand);
      }
    }
    if (pending.length === sizeBefore) ordered.add(pending.pop()!);
  }
  return ordered;
}
