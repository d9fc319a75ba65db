type Numbers = Int8Array | Uint8Array | Int32Array | Float64Array;

/** A longer copy, padded with zeros. */
export function enlarged<T extends Numbers>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array);
  return copy;
}

/** A list that keeps its memory when it is emptied, which a plain array does not. */
export class IntList {
  items = new Int32Array(16);
  size = 0;

  push(item: number): void {
    if (this.size === this.items.length) this.items = enlarged(this.items, 2 * this.size);
    this.items[this.size++] = item;
  }

  pop(): number {
    return this.items[--this.size];
  }

  clear(): void {
    this.size = 0;
  }

  /** Ascending. */
  sort(): void {
    const { items, size } = this;
    if (size > 32) {
      items.subarray(0, size).sort();
      return;
    }
    // On a short list the call of the built-in sort costs more than inserting.
    for (let next = 1; next < size; next++) {
      const item = items[next];
      let place = next;
      for (; place > 0 && items[place - 1] > item; place--) items[place] = items[place - 1];
      items[place] = item;
    }
  }
}
