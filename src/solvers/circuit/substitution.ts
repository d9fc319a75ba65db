import { enlarged, IntList } from '../sat/arrays.ts';
import { type Circuit, inputWire, LOW, nodeOf, type Wire } from './circuit.ts';

export interface Replacement {
  /** The wire of the target that stands for an input. By default the input itself. */
  wireFor?: (input: number) => Wire;
  /** Inputs that stand for other wires of the source. Where these form a cycle, `wireFor` breaks it. */
  definitions?: ReadonlyMap<number, Wire>;
  /** Nodes of any kind that are taken to be `HIGH` or `LOW`. */
  constants?: ReadonlyMap<number, Wire>;
  /** Nodes that are known to stay as they are. */
  keeps?: (node: number) => boolean;
}

const UNKNOWN = -1;

/** Rebuilds wires with their inputs replaced. With constants for all inputs, it evaluates them. */
export class Substitution {
  /** The nodes visited so far. */
  work = 0;
  private readonly source: Circuit;
  private readonly target: Circuit;
  private replacement: Replacement = {};
  private images = new Int32Array(0);
  /** By node: `round` once it has its image, and `-round` while its definition is being rebuilt. */
  private stamps = new Int32Array(0);
  private round = 1;
  private readonly pending = new IntList();

  constructor(source: Circuit, target = source) {
    this.source = source;
    this.target = target;
  }

  /** Forgets the images so far. */
  use(replacement: Replacement): this {
    this.replacement = replacement;
    this.round++;
    return this;
  }

  apply(wire: Wire): Wire {
    const { source, pending } = this;
    if (this.stamps.length < source.size) {
      this.stamps = enlarged(this.stamps, 2 * source.size);
      this.images = enlarged(this.images, 2 * source.size);
    }
    pending.clear();
    this.imageOrRequest(wire);
    while (pending.size > 0) {
      const node = pending.items[pending.size - 1];
      const image = this.stamps[node] === this.round ? this.images[node] : this.rebuild(node);
      if (image === UNKNOWN) continue;
      this.images[node] = image;
      this.stamps[node] = this.round;
      pending.size--;
      this.work++;
    }
    return this.imageOrRequest(wire);
  }

  private imageOrRequest(wire: Wire): Wire {
    const node = nodeOf(wire);
    if (this.stamps[node] === this.round) return this.images[node] ^ (wire & 1);
    if (node === 0 || this.replacement.keeps?.(node)) return wire;
    this.pending.push(node);
    return UNKNOWN;
  }

  private rebuild(node: number): Wire {
    const { source } = this;
    const constant = this.replacement.constants?.get(node);
    if (constant !== undefined) return constant;
    if (node <= source.inputCount) return this.replaceInput(node);
    const left = this.imageOrRequest(source.leftOf(node));
    if (left === UNKNOWN || left === LOW) return left;
    const right = this.imageOrRequest(source.rightOf(node));
    if (right === UNKNOWN) return UNKNOWN;
    const isSame = this.target === source && left === source.leftOf(node) && right === source.rightOf(node);
    return isSame ? 2 * node : this.target.and(left, right);
  }

  private replaceInput(node: number): Wire {
    const { definitions, wireFor = inputWire } = this.replacement;
    const definition = definitions?.get(node - 1);
    if (definition === undefined) return wireFor(node - 1);
    const isCycle = this.stamps[node] === -this.round && this.stamps[nodeOf(definition)] !== this.round;
    if (isCycle) return wireFor(node - 1);
    this.stamps[node] = -this.round;
    return this.imageOrRequest(definition);
  }
}
