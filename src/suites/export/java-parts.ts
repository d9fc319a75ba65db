import { block, type ClassNames } from './java-syntax.ts';

// Java allows a method 65,535 bytes of code, and a class as many constants. Both are bounded by the length of the
// source: a character makes at most 5 bytes, in a list of short names, and at most half a constant.

const MOST_CHARACTERS_IN_METHOD = 10_000;

const MOST_CHARACTERS_IN_CLASS = 80_000;

type Lines = readonly string[];

function lengthOf(lines: Lines): number {
  return lines.reduce((sum, line) => sum + line.trimStart().length, 0);
}

/** Runs of whole pieces, in their order. Only a piece that is too long by itself exceeds the limit. */
function packed(pieces: readonly Lines[], limit: number): Lines[][] {
  const runs: Lines[][] = [];
  let room = 0;
  for (const piece of pieces) {
    const length = lengthOf(piece);
    if (runs.length === 0 || length > room) {
      runs.push([]);
      room = limit;
    }
    runs.at(-1)!.push(piece);
    room -= length;
  }
  return runs;
}

/** Methods, in groups that each fit into a class. */
export function packedIntoClasses(methods: readonly Lines[]): Lines[][] {
  return packed(methods, MOST_CHARACTERS_IN_CLASS);
}

/** Keeps the steps of one test together where they fit, from one empty line to the next. */
function wholeSteps(statements: readonly Lines[]): Lines[] {
  const steps: Lines[][] = [[]];
  for (const statement of statements) {
    if (statement[0] === '') steps.push([]);
    steps.at(-1)!.push(statement);
  }
  return steps.flatMap((step) => (lengthOf(step.flat()) > MOST_CHARACTERS_IN_METHOD ? step : [step.flat()]));
}

/**
 * The parts of one long test. Each is an inner class, which has constants of its own. Each ends by running the
 * next, so a branch that returns passes over all that follow.
 */
export class JavaParts {
  readonly classes: string[][] = [];
  private readonly names: ClassNames;
  private readonly testName: string;

  constructor(names: ClassNames, testName: string) {
    this.names = names;
    this.testName = testName;
  }

  /** The statements themselves, or, if they are too long for a method, the call that runs them. */
  fit(statements: readonly Lines[]): string[] {
    const runs = packed(wholeSteps(statements), MOST_CHARACTERS_IN_METHOD);
    if (runs.length <= 1) return statements.flat();
    const names = runs.map((run, i) =>
      this.names.of(run, this.testName, `part ${this.classes.length + i + 1}`),
    );
    const calls = names.map((name) => `new ${name}().run();`);
    runs.forEach((run, i) => {
      const lines = [...run.flat(), ...calls.slice(i + 1, i + 2)];
      const body = lines[0] === '' ? lines.slice(1) : lines;
      this.classes.push(block(`private class ${names[i]}`, block('void run() throws Exception', body)));
    });
    return [calls[0]];
  }
}
