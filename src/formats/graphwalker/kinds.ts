import { problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';
import {
  apply,
  ARITHMETIC,
  isAmong,
  literal,
  partsOf,
  type Term,
  type Value,
  type Variable,
} from './terms.ts';

// JavaScript converts between truth values and numbers by itself, where a model has to say so.

export type Kind = 'boolean' | 'number' | 'string';
export type Kinds = ReadonlyMap<Variable, Kind>;

const BY_WIDTH: Kind[] = ['boolean', 'number', 'string'];

export const BLANKS: Record<Kind, Value> = { boolean: false, number: 0, string: '' };

function widest(kinds: readonly Kind[]): Kind {
  return BY_WIDTH.findLast((kind) => kinds.includes(kind)) ?? 'boolean';
}

export function kindOf(term: Term, kinds: Kinds): Kind {
  if (term.operator === 'value') return typeof term.value as Kind;
  if (term.operator === 'variable') return kinds.get(term.variable) ?? 'boolean';
  if (isAmong(ARITHMETIC, term.operator)) return 'number';
  if (!isAmong(['?', '&&', '||'], term.operator)) return 'boolean';
  return widest(term.operands.slice(-2).map((operand) => kindOf(operand, kinds)));
}

/** A variable is of the widest kind that it is given. One that is given nothing is like what it is compared with. */
export function kindsOf(given: ReadonlyMap<Variable, Term[]>, guards: readonly Term[]): Kinds {
  const evidence = new Map(given);
  for (const part of guards.flatMap(partsOf)) {
    if (!('operands' in part) || isAmong(['?', '&&', '||', '!'], part.operator)) continue;
    for (const operand of part.operands) {
      if (operand.operator === 'variable' && !given.has(operand.variable)) {
        evidence.set(operand.variable, part.operands);
      }
    }
  }
  const kinds = new Map<Variable, Kind>();
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const [variable, terms] of evidence) {
      const kind = widest(terms.map((term) => kindOf(term, kinds)));
      hasChanged ||= kind !== (kinds.get(variable) ?? 'boolean');
      kinds.set(variable, kind);
    }
  }
  return kinds;
}

/** The term with every conversion written out. `span` is where to report one that cannot be. */
export function asKind(whole: Term, wholeKind: Kind, kinds: Kinds, span: Span): Term {
  function convert(term: Term, wanted: Kind): Term {
    if (term.operator === '?') {
      const [test, then, otherwise] = term.operands;
      return apply('?', convert(test, 'boolean'), convert(then, wanted), convert(otherwise, wanted));
    }
    if (term.operator === '&&' || term.operator === '||') {
      const [left, right] = term.operands;
      if (wanted === 'boolean') return apply(term.operator, convert(left, wanted), convert(right, wanted));
      return convert(
        term.operator === '&&' ? apply('?', left, right, left) : apply('?', left, left, right),
        wanted,
      );
    }
    const [plain, kind] = [withOperandsConverted(term), kindOf(term, kinds)];
    if (kind === wanted) return plain;
    if (wanted === 'boolean') return apply('!=', plain, literal(BLANKS[kind]));
    if (kind === 'boolean' && wanted === 'number') return apply('?', plain, literal(1), literal(0));
    throw problem('graphwalker', span, 'A text can only be assigned, or compared with another by == or !=.');
  }

  function withOperandsConverted(term: Term): Term {
    if (!('operands' in term)) return term;
    const { operator, operands } = term;
    let kind: Kind = operator === '!' ? 'boolean' : 'number';
    if (operator === '==' || operator === '!=') {
      kind = widest(operands.map((operand) => kindOf(operand, kinds)));
    }
    return apply(operator, ...operands.map((operand) => convert(operand, kind)));
  }

  return convert(whole, wholeKind);
}
