import { describe, expect, it } from 'vitest';
import { Circuit, HIGH, inputWire, invert, LOW } from '../circuit/circuit.ts';
import { Substitution } from '../circuit/substitution.ts';
import { LimitReached } from '../limit.ts';
import { wins } from './check.ts';
import { inputsOwnedBy, opponentOf } from './game.ts';
import { Matrix } from './preprocess/matrix.ts';
import { simplifyFully, simplifyGently } from './preprocess/simplify.ts';
import { literalGame, toGame } from './preprocess/to-game.ts';
import { entrantsFor } from './portfolio.ts';
import { Race } from './race.ts';
import { Refinement } from './refinement/engine.ts';
import { solveFormula } from './solve-formula.ts';
import { solveGame } from './solve-game.ts';
import { bruteForceWinner, randomFormula } from './testing/random-formula.ts';

const FORMULAS = Number(process.env.FORMULAS ?? 250);
const ENGINES = ['bdd', 'refinement', 'expansion', 'siege', 'learning'];
const noPoll = () => {};
const seeds = Array.from({ length: FORMULAS }, (_, seed) => seed);
const gameOf = (formula) => literalGame(formula, new Circuit(formula.variables, noPoll));

function outcomeOf(game, engine) {
  if (engine === 'siege') {
    // Formulas this small never have enough replies for the usual setting.
    const siege = { replies: 1, raceOn: (rest) => new Race(entrantsFor(rest, noPoll, 'bdd')) };
    return new Refinement(game, noPoll, { expands: false, siege }).advance(Infinity);
  }

  return new Race(entrantsFor(game, noPoll, engine)).next(Infinity).outcome;
}

/** Plays the strategy against every assignment of the opponent, who shows one block at a time. */
function winsEveryPlay(formula, circuit, player, strategy) {
  const opposing = inputsOwnedBy(formula, opponentOf(player));
  const evaluation = new Substitution(circuit);
  for (let bits = 0; bits < 2 ** opposing.length; bits++) {
    const values = new Map();
    evaluation.use({ wireFor: (input) => values.get(input) ?? expect.fail(`Input ${input} is read early.`) });
    for (const { quantifier, inputs } of formula.prefix) {
      const moveOf = (input) =>
        quantifier === player ? evaluation.apply(strategy.get(input)) : (bits >> opposing.indexOf(input)) & 1;
      inputs.map(moveOf).forEach((value, i) => values.set(inputs[i], value));
    }
    const holds = formula.clauses.every((clause) => clause.some((lit) => values.get(lit >> 1) !== (lit & 1)));
    if (holds !== (player === 'exists')) return false;
  }
  return true;
}

describe('each engine', () => {
  it.each(ENGINES)('%s finds the winner, a first move and a strategy', (engine) => {
    for (const seed of seeds) {
      const formula = randomFormula(seed);
      const game = gameOf(formula);
      const { winner, opening, strategy } = outcomeOf(game, engine);
      expect(winner, `seed ${seed}`).toBe(bruteForceWinner(formula));
      expect(bruteForceWinner(formula, opening), `seed ${seed}`).toBe(winner);
      if (engine === 'expansion' && !strategy) continue;
      expect(wins(game, winner, strategy.build(0), noPoll, Infinity), `seed ${seed}`).toBe(true);
      expect(
        winsEveryPlay(formula, game.circuit, winner, strategy.build(Infinity).strategy),
        `seed ${seed}`,
      ).toBe(true);
    }
  });

  it('agrees with the others beyond the reach of brute force', () => {
    for (const seed of seeds.slice(0, FORMULAS / 5)) {
      const formula = randomFormula(seed, 40);
      const { winner } = solveGame(gameOf(formula), noPoll, { engine: 'learning' });
      for (const engine of ENGINES) {
        expect(outcomeOf(gameOf(formula), engine).winner, `seed ${seed}`).toBe(winner);
      }
    }
  });
});

describe('preprocessing', () => {
  it.each([
    ['gates alone', () => {}],
    ['gentle', simplifyGently],
    ['full', simplifyFully],
  ])('%s keeps the winner, and restores the strategy', (_, simplify) => {
    for (const seed of seeds) {
      const formula = randomFormula(seed);
      const matrix = new Matrix(formula, noPoll);
      simplify(matrix);
      const { game, restore } = toGame(formula, matrix, noPoll);
      const { winner, strategy } = solveGame(game, noPoll, { engine: 'refinement' });
      expect(winner, `seed ${seed}`).toBe(bruteForceWinner(formula));
      expect(winsEveryPlay(formula, game.circuit, winner, restore(winner, strategy)), `seed ${seed}`).toBe(
        true,
      );
    }
  });
});

describe('a formula', () => {
  it.each([undefined, 'expansion'])('has a winning first move, checked or not, on engine %s', (engine) => {
    for (const seed of seeds) {
      const formula = randomFormula(seed);
      const { winner, opening, isChecked } = solveFormula(formula, noPoll, { engine });
      expect(winner, `seed ${seed}`).toBe(bruteForceWinner(formula));
      expect(opening !== undefined).toBe(formula.prefix[0].quantifier === winner);
      expect(bruteForceWinner(formula, opening), `seed ${seed}`).toBe(winner);
      expect(isChecked || engine === 'expansion').toBe(true);
    }
  });

  it('is undecided without effort', () => {
    expect(() => solveFormula(randomFormula(1), noPoll, { effort: 0 })).toThrow(LimitReached);
  });
});

describe('the check of a strategy', () => {
  function copying(order) {
    const circuit = new Circuit(2, noPoll);
    const prefix = order.map((quantifier) => ({ quantifier, inputs: [quantifier === 'forall' ? 0 : 1] }));
    return { circuit, prefix, matrix: invert(circuit.xor(inputWire(0), inputWire(1))) };
  }
  const passes = (order, moves, outline = {}) =>
    wins(
      copying(order),
      'exists',
      { strategy: new Map(moves), outline: { claim: HIGH, cases: [], steps: [], ...outline } },
      noPoll,
      Infinity,
    );

  it('accepts only one that wins, is whole, and does not look ahead', () => {
    expect(passes(['forall', 'exists'], [[1, inputWire(0)]])).toBe(true);
    for (const wire of [LOW, HIGH, inputWire(1)]) {
      expect(passes(['forall', 'exists'], [[1, wire]])).toBe(false);
    }
    expect(passes(['forall', 'exists'], [])).toBe(false);
    for (const cases of [[], [inputWire(0)], [invert(inputWire(0))], [HIGH], [LOW]]) {
      expect(passes(['forall', 'exists'], [[1, HIGH]], { claim: inputWire(0), cases })).toBe(false);
    }
    expect(passes(['exists', 'forall'], [[1, inputWire(0)]])).toBe(false);
  });
});
