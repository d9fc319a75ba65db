import { type Circuit, HIGH, LOW, type Wire } from '../circuit/circuit.ts';
import { Substitution } from '../circuit/substitution.ts';
import { type Certificate, type Game, goalOf, inputsOwnedBy, type Quantifier } from './game.ts';

/** Where the condition holds, each input takes the value of the wire at the same index. */
export interface Rule {
  condition: Wire;
  inputs: readonly number[];
  values: ArrayLike<Wire>;
}

interface Option {
  condition: Wire;
  value: Wire;
}

/**
 * Each input obeys the first rule that applies and names it. Rules may read the player's earlier inputs.
 * `winsAlone` picks out the rules after which the player has nothing left to choose.
 */
export function certificateFrom(
  game: Game,
  player: Quantifier,
  rules: readonly Rule[],
  winsAlone: (rule: Rule) => boolean = () => false,
): Certificate {
  const { circuit } = game;
  const options = new Map(inputsOwnedBy(game, player).map((input): [number, Option[]] => [input, []]));
  for (const { condition, inputs, values } of rules) {
    inputs.forEach((input, i) => options.get(input)!.push({ condition, value: values[i] }));
  }
  const definitions = new Map([...options].map(([input, own]) => [input, firstOf(circuit, own)]));
  const composition = new Substitution(circuit).use({ definitions });
  const conditionsOf = (some: Rule[]): Wire[] =>
    some.map(({ condition }) => composition.apply(condition)).filter((condition) => condition !== HIGH);
  return {
    strategy: new Map([...definitions].map(([input, wire]) => [input, composition.apply(wire)])),
    outline: {
      claim: composition.apply(goalOf(game, player)),
      cases: conditionsOf(rules.filter(winsAlone)),
      steps: conditionsOf(rules.filter((rule) => !winsAlone(rule))),
    },
  };
}

/** A balanced tree of multiplexers. Where no option applies, any value will do. */
function firstOf(circuit: Circuit, given: Option[]): Wire {
  let options = given;
  while (options.length > 1) {
    const merged: Option[] = [];
    for (let i = 0; i < options.length; i += 2) {
      const [first, second = first] = options.slice(i, i + 2);
      merged.push({
        condition: circuit.or(first.condition, second.condition),
        value: circuit.mux(first.condition, first.value, second.value),
      });
    }
    options = merged;
  }
  return options[0]?.value ?? LOW;
}
