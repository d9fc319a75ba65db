import { Circuit, HIGH, inputWire, LOW, type Wire } from '../../solvers/circuit/circuit.ts';
import { bitsOf, type Field, fromBits, inputsOf } from '../../encoding/field.ts';
import { Arithmetic } from '../../encoding/words.ts';
import { Substitution } from '../../solvers/circuit/substitution.ts';
import type { Poll } from '../../solvers/limit.ts';
import {
  type Game,
  type Quantifier,
  solveGame,
  type SolveOptions,
  winnerOf,
} from '../../solvers/qbf/index.ts';

export interface Qcsp {
  circuit: Circuit;
  /** Outermost first. Its fields have every input that the matrix reads, each once. */
  prefix: { quantifier: Quantifier; fields: Field[] }[];
  matrix: Wire;
}

export interface Strategy {
  /**
   * The winner's codes for all of its fields. Each block depends only on the opponent's earlier blocks, whose
   * codes must be within their bounds. Blocks after the winner's last are not asked for.
   */
  play(opponent: (field: Field) => number): Map<Field, number>;
}

export interface QcspAnswer {
  isTrue: boolean;
  /** That of 'exists' if the problem is true, and else that of 'forall'. It has been checked. */
  strategy: Strategy;
}

/** Decides a problem over finite domains, or throws `LimitReached`. It leaves the circuit as it is. */
export function solveQcsp(problem: Qcsp, poll: Poll, options?: SolveOptions): QcspAnswer {
  const { game, local } = toGame(problem, poll);
  const { winner, strategy } = solveGame(game, poll, options);
  const lastMove = problem.prefix.findLastIndex(({ quantifier }) => quantifier === winner);
  const evaluation = new Substitution(game.circuit);

  function play(opponent: (field: Field) => number): Map<Field, number> {
    const seen = new Map<number, boolean>();
    const codes = new Map<Field, number>();
    evaluation.use({ wireFor: (input) => (seen.get(input) ? HIGH : LOW) });
    for (const { quantifier, fields } of problem.prefix.slice(0, lastMove + 1)) {
      for (const field of fields) {
        const { inputs } = local(field);
        if (quantifier === winner) {
          const bits = inputs.map((input) => evaluation.apply(strategy.get(input)!) === HIGH);
          codes.set(field, fromBits(field, bits));
        } else bitsOf([field], [opponent(field)]).forEach((bit, i) => seen.set(inputs[i], bit));
      }
    }
    return codes;
  }

  return { isTrue: winner === 'exists', strategy: { play } };
}

/** Only the verdict, for when no strategy is needed. That can be far cheaper, and nothing checks it. */
export function isQcspTrue(problem: Qcsp, poll: Poll, options?: SolveOptions): boolean {
  return winnerOf(toGame(problem, poll).game, poll, options) === 'exists';
}

/** A game on a circuit of its own, in which the first player to leave a field's bounds loses. */
function toGame(problem: Qcsp, poll: Poll): { game: Game; local: (field: Field) => Field } {
  // The order of the inputs stays, because BDDs start from it.
  const inputs = inputsOf(problem.prefix.flatMap(({ fields }) => fields)).sort((a, b) => a - b);
  const indices = new Map(inputs.map((input, index) => [input, index]));
  if (indices.size < inputs.length) throw new RangeError('An input is quantified twice.');
  const indexOf = (input: number): number => {
    const index = indices.get(input);
    if (index === undefined) {
      throw new RangeError(`The matrix reads input ${input}, which is not quantified.`);
    }
    return index;
  };
  const local = (field: Field): Field => ({ ...field, inputs: field.inputs.map(indexOf) });

  const circuit = new Circuit(inputs.length, poll);
  const arithmetic = new Arithmetic(circuit);
  let matrix = new Substitution(problem.circuit, circuit)
    .use({ wireFor: (input) => inputWire(indexOf(input)) })
    .apply(problem.matrix);
  for (const { quantifier, fields } of problem.prefix.toReversed()) {
    const fits = circuit.all(fields.map((field) => arithmetic.fits(local(field))));
    matrix = quantifier === 'exists' ? circuit.and(fits, matrix) : circuit.implies(fits, matrix);
  }
  const prefix = problem.prefix.map(({ quantifier, fields }) => ({
    quantifier,
    inputs: inputsOf(fields).map(indexOf),
  }));
  return { game: { circuit, prefix, matrix }, local };
}
