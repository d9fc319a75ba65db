/** Twice a node, plus one when it is negated. */
export type Wire = number;

/** The inputs' codes in each step, in the order of the model's input variables. */
export type Pattern = number[][];

/** An input or a register. */
export const SOURCE = 0;
/** Without operands it is true. */
export const AND = 1;
export const XOR = 2;

export const NO_NODE = -1;

export interface Gate {
  kind: typeof SOURCE | typeof AND | typeof XOR;
  operands: Wire[];
  isInverted: boolean;
}

export interface Register {
  node: number;
  /** The node whose value it takes on `tick`. */
  next: number;
  initial: number;
}

export interface Ports {
  inputs: number[];
  outputs: number[];
  registers: Register[];
}

/** A node that keeps one value, 0 or 1. */
export interface Stuck {
  node: number;
  value: number;
}

/** Gates in flat arrays, each after its operands. A word holds a node's value under 32 patterns, one in each lane. */
export class Circuit {
  readonly size: number;
  readonly inputs: number[];
  readonly outputs: number[];
  readonly registers: Register[];
  readonly kinds: Uint8Array;
  /** All ones for a gate that is inverted. */
  readonly inversions: Int32Array;
  /** Those of a node are from its `firstOperand` up to that of the next node. */
  readonly operands: Int32Array;
  readonly firstOperand: Int32Array;
  /** The gates that read each node, laid out in the same way. */
  readonly readers: Int32Array;
  readonly firstReader: Int32Array;
  readonly isOutput: Uint8Array;
  /** An output, or what a register takes: its value matters even if no gate reads it. */
  readonly isEnd: Uint8Array;

  constructor(gates: readonly Gate[], { inputs, outputs, registers }: Ports) {
    this.size = gates.length;
    this.inputs = inputs;
    this.outputs = outputs;
    this.registers = registers;
    this.kinds = Uint8Array.from(gates, ({ kind }) => kind);
    this.inversions = Int32Array.from(gates, ({ isInverted }) => (isInverted ? -1 : 0));

    const operands = gates.map((gate) => gate.operands);
    const readers = gates.map((): number[] => []);
    operands.forEach((wires, node) => wires.forEach((wire) => readers[wire >> 1].push(node)));
    this.operands = Int32Array.from(operands.flat());
    this.firstOperand = startsOf(operands);
    this.readers = Int32Array.from(readers.flat());
    this.firstReader = startsOf(readers);

    this.isOutput = new Uint8Array(this.size);
    for (const node of outputs) this.isOutput[node] = 1;
    this.isEnd = this.isOutput.slice();
    for (const { next } of registers) this.isEnd[next] = 1;
  }

  get isSequential(): boolean {
    return this.registers.length > 0;
  }

  operandsOf(gate: number): Int32Array {
    return this.operands.subarray(this.firstOperand[gate], this.firstOperand[gate + 1]);
  }

  /** The gate that reads a node, if nothing else depends on it. */
  onlyReader(node: number): number {
    const first = this.firstReader[node];
    const isOnly = this.firstReader[node + 1] === first + 1 && !this.isEnd[node];
    return isOnly ? this.readers[first] : NO_NODE;
  }

  evaluate(node: number, words: Int32Array): number {
    const { operands } = this;
    const end = this.firstOperand[node + 1];
    const isAnd = this.kinds[node] === AND;
    let result = isAnd ? -1 : 0;
    for (let i = this.firstOperand[node]; i < end; i++) {
      const wire = operands[i];
      const word = words[wire >> 1] ^ -(wire & 1);
      result = isAnd ? result & word : result ^ word;
    }
    return result ^ this.inversions[node];
  }

  /** The words of all nodes in one step. */
  settle(inputs: ArrayLike<number>, state: ArrayLike<number>, stuck?: Stuck): Int32Array {
    const words = new Int32Array(this.size);
    this.inputs.forEach((node, i) => (words[node] = inputs[i]));
    this.registers.forEach(({ node }, i) => (words[node] = state[i]));
    const stuckNode = stuck ? stuck.node : NO_NODE;
    for (let node = 0; node < this.size; node++) {
      if (node === stuckNode) words[node] = -stuck!.value;
      else if (this.kinds[node] !== SOURCE) words[node] = this.evaluate(node, words);
    }
    return words;
  }

  /** The words of all nodes in each step from the reset state. */
  run(steps: readonly ArrayLike<number>[], stuck?: Stuck): Int32Array[] {
    let state = this.registers.map(({ initial }) => -initial | 0);
    return steps.map((inputs) => {
      const words = this.settle(inputs, state, stuck);
      state = this.registers.map(({ next }) => words[next]);
      return words;
    });
  }
}

function startsOf(lists: readonly number[][]): Int32Array {
  const starts = new Int32Array(lists.length + 1);
  lists.forEach((list, i) => (starts[i + 1] = starts[i] + list.length));
  return starts;
}
