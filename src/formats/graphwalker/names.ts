/** Hands out each name once. Later namesakes get a number, which keeps them plain names. */
export class Names {
  private readonly taken: Set<string>;
  private readonly promised: Set<string>;
  private readonly lastNumbers = new Map<string, number>();

  /** A name that is `promised` is kept for whoever asks for just that. */
  constructor(taken: Iterable<string>, promised: Iterable<string> = []) {
    this.taken = new Set(taken);
    this.promised = new Set(promised);
  }

  fresh(wanted: string): string {
    let name = wanted;
    let number = this.lastNumbers.get(wanted) ?? 1;
    while (this.taken.has(name) || (name !== wanted && this.promised.has(name))) {
      name = `${wanted}_${++number}`;
    }
    this.lastNumbers.set(wanted, number);
    this.taken.add(name);
    return name;
  }
}
