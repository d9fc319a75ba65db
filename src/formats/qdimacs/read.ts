import { LIMITS, pastLimit } from '../../language/limits.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { type Diagnostic, type Span, warning } from '../../model/diagnostic.ts';
import { countOf, quoted, withCommas } from '../../model/wording.ts';

/** A quantified formula in the file's own numbers, where a negative one is a negated variable. */
export interface Qdimacs {
  /** As the `p cnf` line has them. */
  declared: { variables: number; clauses: number };
  /** Outermost first. The variables that the file leaves unquantified come first, as existential ones. */
  prefix: { quantifier: 'exists' | 'forall'; variables: number[] }[];
  clauses: number[][];
}

const MAX_NUMBER = 2 ** 31 - 1;
const LONGEST_QUOTE = 20;
const HEADER = '‘p cnf VARIABLES CLAUSES’';

class Malformed extends Error {
  readonly span: Span;

  constructor(span: Span, message: string) {
    super(message);
    this.span = span;
  }
}

/** The words of a file, without its comments. */
class Words {
  /** Empty at the end of the file. */
  current = '';
  private readonly source: SourceFile;
  private readonly pattern = /\r\n?|\n|\S+/g;
  private readonly lineEnd = /[\r\n]|$/g;
  private start = 0;
  private line = 1;
  private lineStart = 0;

  constructor(source: SourceFile) {
    this.source = source;
    this.advance();
  }

  get span(): Span {
    const { start, line } = this;
    const column = start - this.lineStart + 1;
    return { file: this.source.path, start, end: start + this.current.length, line, column };
  }

  advance(): void {
    const { pattern, lineEnd } = this;
    const { text } = this.source;
    let isFirstInLine = this.current === '';
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [word] = match;
      if (word[0] === '\n' || word[0] === '\r') {
        this.line++;
        this.lineStart = pattern.lastIndex;
        isFirstInLine = true;
      } else if (word === 'c' || (isFirstInLine && word[0] === 'c')) {
        lineEnd.lastIndex = match.index;
        pattern.lastIndex = lineEnd.exec(text)!.index;
      } else {
        this.current = word;
        this.start = match.index;
        return;
      }
    }
    this.current = '';
    this.start = text.length;
  }

  accept(word: string): boolean {
    if (this.current !== word) return false;
    this.advance();
    return true;
  }

  /** The current word as a number. It stays current, so that a message can point to it. */
  integer(wanted: string, least: number): number {
    const value = /^-?\d+$/.test(this.current) ? Number(this.current) : NaN;
    if (Math.abs(value) > MAX_NUMBER) {
      throw new Malformed(this.span, `A number may be at most ${withCommas(MAX_NUMBER)}.`);
    }
    if (!(value >= least)) throw this.unexpected(wanted);
    return value;
  }

  unexpected(wanted: string): Malformed {
    const found = this.current === '' ? 'the end of the file' : quoted(this.current.slice(0, LONGEST_QUOTE));
    return new Malformed(this.span, `Expected ${wanted}, but found ${found}.`);
  }
}

/** The formula is absent if there is an error. Counts that differ from the header's are only warned of. */
export function readQdimacs(source: SourceFile): { formula?: Qdimacs; diagnostics: Diagnostic[] } {
  const words = new Words(source);
  const headerSpan = words.span;
  try {
    if (source.text.length > LIMITS.fileCharacters) {
      throw new Malformed(headerSpan, pastLimit(headerSpan, LIMITS.fileCharacters, 'characters').message);
    }
    const declared = readHeader(words);
    const quantified = new Set<number>();
    const prefix = readPrefix(words, quantified);
    const clauses = readClauses(words);
    const free = new Set<number>();
    for (const clause of clauses) {
      for (const lit of clause) if (!quantified.has(Math.abs(lit))) free.add(Math.abs(lit));
    }
    if (free.size > 0) prefix.unshift({ quantifier: 'exists', variables: [...free].sort((a, b) => a - b) });
    const formula = { declared, prefix, clauses };
    return {
      formula,
      diagnostics: mismatchesOf(formula).map((text) => warning('qdimacs', headerSpan, text)),
    };
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    return {
      diagnostics: [{ code: 'qdimacs', severity: 'error', span: error.span, message: error.message }],
    };
  }
}

function readHeader(words: Words): Qdimacs['declared'] {
  if (!words.accept('p') || !words.accept('cnf')) throw words.unexpected(`the header ${HEADER}`);
  const headerLine = words.span.line;
  const [variables, clauses] = ['variables', 'clauses'].map((things) => {
    const wanted = `the number of ${things} in the header’s line`;
    const count = words.integer(wanted, 0);
    if (words.span.line !== headerLine) throw words.unexpected(wanted);
    words.advance();
    return count;
  });
  if (words.current !== '' && words.span.line === headerLine) {
    throw words.unexpected('the end of the header’s line');
  }
  return { variables, clauses };
}

function readPrefix(words: Words, quantified: Set<number>): Qdimacs['prefix'] {
  const prefix: Qdimacs['prefix'] = [];
  while (words.current === 'a' || words.current === 'e') {
    const quantifier = words.current === 'a' ? 'forall' : 'exists';
    const variables: number[] = [];
    for (words.advance(); !words.accept('0'); words.advance()) {
      const variable = words.integer('a variable above 0, or the 0 that ends the block', 1);
      if (quantified.has(variable)) {
        throw new Malformed(words.span, `Variable ${variable} is quantified twice.`);
      }
      quantified.add(variable);
      variables.push(variable);
    }
    prefix.push({ quantifier, variables });
  }
  return prefix;
}

function readClauses(words: Words): number[][] {
  const clauses: number[][] = [];
  let clause: number[] = [];
  for (; words.current !== '' || clause.length > 0; words.advance()) {
    if (words.current === 'a' || words.current === 'e') {
      throw new Malformed(words.span, 'Quantifiers must come before the first clause.');
    }
    const lit = words.integer('a literal, or the 0 that ends the clause', -MAX_NUMBER);
    if (lit !== 0) clause.push(lit);
    else {
      clauses.push(clause);
      clause = [];
    }
  }
  return clauses;
}

function mismatchesOf({ declared, prefix, clauses }: Qdimacs): string[] {
  const mismatches: string[] = [];
  const beyond = prefix.flatMap(({ variables }) => variables).find((each) => each > declared.variables);
  if (beyond !== undefined) {
    mismatches.push(
      `The header declares ${countOf(declared.variables, 'variable')}, but the file has variable ${beyond}.`,
    );
  }
  if (clauses.length !== declared.clauses) {
    mismatches.push(
      `The header declares ${countOf(declared.clauses, 'clause')}, but the file has ${withCommas(clauses.length)}.`,
    );
  }
  return mismatches;
}
