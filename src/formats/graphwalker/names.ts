import { MACHINE_KEYWORDS } from '../../language/syntax/keywords.ts';
import { writeName } from '../../language/syntax/lexer.ts';

/** Words that the parser may take for its own at the start of a transition or an expression. */
const KEYWORDS = new Set([...MACHINE_KEYWORDS, 'all', 'some', 'table', 'in']);

export function spell(name: string): string {
  return KEYWORDS.has(name) ? `\`${name}\`` : writeName(name);
}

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
