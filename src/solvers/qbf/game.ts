import { type Circuit, invert, type Wire } from '../circuit/circuit.ts';

export type Quantifier = 'exists' | 'forall';

export interface Block {
  quantifier: Quantifier;
  inputs: number[];
}

/** The players set the blocks in turn. 'exists' wants the matrix high, and 'forall' wants it low. */
export interface Game {
  circuit: Circuit;
  /** Outermost first. It has every input that the matrix reads. */
  prefix: Block[];
  matrix: Wire;
}

/** For each input of one player, a wire that reads only the opponent's earlier inputs. */
export type Strategy = Map<number, Wire>;

/** How a check might best show that a strategy wins. It only guides the check, which proves every part. */
export interface Outline {
  /** A wire that is always high, and from which the win follows easily. */
  claim: Wire;
  /** Conditions to split the claim by, since each settles what the strategy does. */
  cases: Wire[];
  /** Further conditions under which the claim is easy to prove, given those before. */
  steps: Wire[];
  /** An order of the inputs in which the claim's parts are small BDDs. */
  order?: number[];
}

export interface Certificate {
  strategy: Strategy;
  outline: Outline;
}

/** A strategy that has yet to be built, which can cost more than the verdict did. */
export interface Draft {
  /** Roughly its gates. */
  size: number;
  /** The effort is for making it easier to check. */
  build: (effort: number) => Certificate;
}

export interface Outcome {
  winner: Quantifier;
  /** The inputs to set high in the outermost block, if that is the winner's. */
  opening: ReadonlySet<number>;
  /** Absent where the proof yields none. */
  strategy?: Draft;
}

/** A search that can be put aside and taken up again. */
export interface Engine {
  /** Effort so far, in a unit that takes all engines about equally long. */
  readonly work: number;
  /** Goes on until the game is decided, or `work` has passed the limit. */
  advance(workLimit: number): Outcome | undefined;
}

export function opponentOf(player: Quantifier): Quantifier {
  return player === 'exists' ? 'forall' : 'exists';
}

export function goalOf({ matrix }: Game, player: Quantifier): Wire {
  return player === 'exists' ? matrix : invert(matrix);
}

export function inputsOwnedBy({ prefix }: Pick<Game, 'prefix'>, player: Quantifier): number[] {
  return prefix.flatMap(({ quantifier, inputs }) => (quantifier === player ? inputs : []));
}

/** The same prefix with alternating blocks. Only a prefix without inputs has an empty one. */
export function alternating(prefix: readonly Block[]): Block[] {
  const merged: Block[] = [];
  for (const { quantifier, inputs } of prefix) {
    for (const input of inputs) {
      if (merged.at(-1)?.quantifier !== quantifier) merged.push({ quantifier, inputs: [] });
      merged.at(-1)!.inputs.push(input);
    }
  }
  return merged.length > 0 ? merged : [{ quantifier: 'exists', inputs: [] }];
}
