import { LOW, type Wire } from '../circuit/circuit.ts';
import { Substitution } from '../circuit/substitution.ts';
import { type Game, inputsOwnedBy, type Quantifier, type Strategy } from './game.ts';

/** Where the condition holds, each input takes the value of the wire at the same index. */
export interface Rule {
  condition: Wire;
  inputs: readonly number[];
  values: ArrayLike<Wire>;
}

/** Each input obeys the first rule that applies and names it. Rules may read the player's earlier inputs. */
export function strategyFrom(game: Game, player: Quantifier, rules: readonly Rule[]): Strategy {
  const { circuit } = game;
  const definitions = new Map<number, Wire>();
  for (const { condition, inputs, values } of rules.toReversed()) {
    inputs.forEach((input, i) => {
      // Where no rule applies any value will do, so the last rule needs no condition.
      definitions.set(input, circuit.mux(condition, values[i], definitions.get(input) ?? values[i]));
    });
  }
  const owned = inputsOwnedBy(game, player);
  for (const input of owned) if (!definitions.has(input)) definitions.set(input, LOW);
  const composition = new Substitution(circuit).use({ definitions });
  return new Map(owned.map((input) => [input, composition.apply(definitions.get(input)!)]));
}
