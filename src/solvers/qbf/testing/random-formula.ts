import { seededRandom } from '../../random.ts';
import { literal } from '../../sat/index.ts';
import { alternating } from '../game.ts';

/** Random clauses, and the clauses of some gates, a few of them with one direction only. */
export function randomFormula(seed, mostVariables = 14) {
  const below = seededRandom(seed);
  const variables = 2 + below(mostVariables - 1);
  const blocks = 1 + below(7);
  const prefix = Array.from({ length: blocks }, (_, i) => ({
    quantifier: (blocks - i) % 2 === 1 ? 'exists' : 'forall',
    inputs: [],
  }));
  const existential = [];
  for (let variable = 0; variable < variables; variable++) {
    const block = prefix[variable === variables - 1 || below(4) === 0 ? blocks - 1 : below(blocks)];
    block.inputs.push(variable);
    if (block.quantifier === 'exists') existential.push(variable);
  }
  const anyLit = () => below(2 * variables);
  const ownLit = () => literal(existential[below(existential.length)], below(2) === 0);
  const clauses = [];
  for (let left = below(3 * variables); left > 0; left--) {
    clauses.push([ownLit(), ownLit(), ...Array.from({ length: 1 + below(3) }, anyLit)].slice(+!below(6)));
  }
  for (let left = below(existential.length); left > 0; left--) {
    const [g, a, b, c] = [ownLit(), anyLit(), anyLit(), anyLit()];
    const multiplexer = (high, low) => [
      [g ^ 1, a ^ 1, high],
      [g ^ 1, a, low],
      [g, a ^ 1, high ^ 1],
      [g, a, low ^ 1],
    ];
    const and = [
      [g ^ 1, a],
      [g ^ 1, b],
      [g, a ^ 1, b ^ 1],
    ];
    const gate = [
      and,
      and,
      multiplexer(b, c),
      multiplexer(b, b ^ 1),
      multiplexer(b, b),
      [
        [g ^ 1, a],
        [g, a ^ 1],
      ],
    ][below(6)];
    clauses.push(...(below(5) === 0 ? gate.slice(0, 2) : gate));
  }
  return { variables, prefix: alternating(prefix), clauses };
}

/** Tries every play. With `opening`, the outermost block is set to just those variables. */
export function bruteForceWinner({ prefix, clauses }, opening) {
  const moves = prefix.flatMap(({ quantifier, inputs }, depth) =>
    inputs.map((input) => ({ quantifier, input, depth })),
  );
  const values = [];
  function isTrue(place) {
    if (place === moves.length) {
      return clauses.every((clause) => clause.some((lit) => values[lit >> 1] !== (lit & 1)));
    }
    const { quantifier, input, depth } = moves[place];
    const choices = opening && depth === 0 ? [Number(opening.has(input))] : [0, 1];
    return choices[quantifier === 'exists' ? 'some' : 'every']((value) => {
      values[input] = value;
      return isTrue(place + 1);
    });
  }
  return isTrue(0) ? 'exists' : 'forall';
}
