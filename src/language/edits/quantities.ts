import { codesNamed, isInfinite, isLandmark } from '../../model/quantity.ts';
import { everyCode, type QuantityType } from '../../model/types.ts';
import { writeMagnitude } from '../printer/names.ts';
import { writeName } from '../syntax/lexer.ts';
import type { Expression, ParsedFile } from '../syntax/tree.ts';
import { addDeclaration } from './declarations.ts';
import { inSequence, sourceOf, type TextEdit } from './text.ts';
import { initialLists, isName } from './variables.ts';

// Where a quantity starts. An interval takes two comparisons to say.

type Comparison = Extract<Expression, { kind: 'binary' }>;

const TESTS: Record<string, (code: number, min: number, max: number) => boolean> = {
  '==': (code, min, max) => min <= code && code <= max,
  '!=': (code, min, max) => code < min || code > max,
  '<': (code, min) => code < min,
  '<=': (code, _, max) => code <= max,
  '>': (code, _, max) => code > max,
  '>=': (code, min) => code >= min,
};

function isAbout(item: Expression, name: string): item is Comparison {
  return item.kind === 'binary' && item.op in TESTS && isName(item.left, name);
}

export function finiteCodesOf(type: QuantityType): number[] {
  return everyCode(type).filter((code) => !isLandmark(code) || !isInfinite(type, code));
}

function initialFacts(file: ParsedFile, name: string): { op: string; mark: string }[] {
  return initialLists(file)
    .flatMap(({ items }) => items.filter((item) => isAbout(item, name)))
    .map(({ op, right }) => ({
      op,
      mark: right.kind === 'path' ? right.path[0].text : sourceOf(file, right),
    }));
}

export function initialMarksOf(file: ParsedFile, name: string): string[] {
  return initialFacts(file, name).map(({ mark }) => mark);
}

/** The codes that `init` leaves it, as far as comparisons with its landmarks tell. */
export function initialCodesOf(file: ParsedFile, name: string, type: QuantityType): number[] {
  const facts = initialFacts(file, name);
  return finiteCodesOf(type).filter((code) =>
    facts.every(({ op, mark }) => {
      const named = codesNamed(type, mark);
      return !named || TESTS[op](code, named.min, named.max);
    }),
  );
}

export function forgetStart(file: ParsedFile, name: string): TextEdit[] {
  for (const list of initialLists(file)) {
    const item = list.items.find((candidate) => isAbout(candidate, name));
    if (item) return [inSequence(file, [() => list.remove(item), (rest) => forgetStart(rest, name)])];
  }
  return [];
}

export function startAt(file: ParsedFile, name: string, type: QuantityType, code: number): TextEdit {
  const facts = writeMagnitude(writeName(name), type, code);
  return inSequence(file, [
    (current) => forgetStart(current, name),
    (current) => (facts.length > 0 ? addDeclaration(current, 'init', `init ${facts.join(' && ')}`) : []),
  ]);
}
