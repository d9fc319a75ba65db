import {
  addConstraint,
  addTerm,
  constraintsOf,
  type LinkKind,
  writeLink,
} from '../../language/edits/relations.ts';
import { addColumn, ANY_VALUE, writeTable } from '../../language/edits/tables.ts';
import { type EditStep, sourceOf } from '../../language/edits/text.ts';
import { writeValue } from '../../language/printer/names.ts';
import { everyCode, type ScalarType, sizeOf } from '../../model/types.ts';
import { CONDITION } from '../inspector/grammars.ts';
import type { Subject } from '../inspector/subjects.ts';

export interface RelationChoice {
  symbol: string;
  label: string;
  make: EditStep;
}

const MOST_FIRST_ROWS = 12;

export function symbolOf(kind: string): string {
  return kind.replace('-rate', 'rate -').replace('-', '−').replace('*', '×');
}

/** Each kind of link in words. */
export function describeLinks(cause: string, effect: string): Record<LinkKind, string> {
  return {
    'M+': `${effect} rises exactly when ${cause} does`,
    'M-': `${effect} falls exactly when ${cause} rises`,
    'I+': `${cause} flows into ${effect}`,
    'I-': `${cause} flows out of ${effect}`,
    'P+': `more ${cause} means more ${effect}, all else equal`,
    'P-': `more ${cause} means less ${effect}, all else equal`,
    rate: `${effect} changes at the rate ${cause}`,
    '-rate': `${effect} falls at the rate ${cause}`,
  };
}

export function linksBetween(cause: ScalarType, effect: ScalarType): LinkKind[] {
  const kinds = [cause.kind, effect.kind];
  if (kinds.every((kind) => kind === 'quantity')) return Object.keys(describeLinks('', '')) as LinkKind[];
  return kinds.every((kind) => kind === 'quantity' || kind === 'enum') ? ['M+', 'M-'] : [];
}

/** What a drag from one variable to another can mean. */
export function relationChoices(cause: Subject, effect: Subject): RelationChoice[] {
  const words = describeLinks(cause.label, effect.label);
  const links = linksBetween(cause.type, effect.type)
    .filter((kind) => cause.text !== effect.text || !/^[MP]/.test(kind))
    .map((kind): RelationChoice => ({
      symbol: symbolOf(kind),
      label: words[kind],
      make: (file) => addConstraint(file, writeLink({ kind, cause: cause.text, effect: effect.text })),
    }));
  if (cause.text === effect.text) return links;
  if (effect.type.kind !== 'quantity') return [...links, ...finiteEffects(cause, effect)];
  return [...links, ...(cause.type.kind === 'quantity' ? terms(cause, effect) : switches(cause, effect))];
}

function terms(cause: Subject, effect: Subject): RelationChoice[] {
  const labels = {
    '+': `${cause.label} adds to ${effect.label}`,
    '-': `${cause.label} is taken from ${effect.label}`,
    '*': `${cause.label} is a factor of ${effect.label}`,
  };
  return (['+', '-', '*'] as const).map((op) => ({
    symbol: symbolOf(op),
    label: labels[op],
    make: (file) => addTerm(file, effect.text, op, cause.text),
  }));
}

function switches(cause: Subject, effect: Subject): RelationChoice[] {
  const condition = CONDITION.write(CONDITION.first(cause));
  const hasZero = effect.type.kind === 'quantity' && effect.type.landmarks.includes('0');
  const facts = {
    rises: `rate(${effect.text}) > 0`,
    falls: `rate(${effect.text}) < 0`,
    ...(hasZero ? { 'is above 0': `${effect.text} > 0`, 'is 0': `${effect.text} == 0` } : {}),
  };
  return Object.entries(facts).map(([words, fact]) => ({
    symbol: 'when',
    label: `${effect.label} ${words} for some value of ${cause.label}`,
    make: (file) => addConstraint(file, fact, condition),
  }));
}

function finiteEffects(cause: Subject, effect: Subject): RelationChoice[] {
  const table: EditStep = (file) => {
    const [known] = constraintsOf(file).flatMap(({ declaration: { body }, component }) =>
      !component && body.kind === 'table' && sourceOf(file, body.columns.at(-1)!) === effect.text ? body : [],
    );
    if (known) return addColumn(file, known, cause.text);
    const isFew = cause.type.kind !== 'quantity' && sizeOf(cause.type) <= MOST_FIRST_ROWS;
    const firsts = isFew ? everyCode(cause.type).map((code) => writeValue(cause.type, code)) : [ANY_VALUE];
    return addConstraint(
      file,
      writeTable(
        [cause.text, effect.text],
        firsts.map((value) => [value, ANY_VALUE]),
      ),
    );
  };
  const rule: RelationChoice = {
    symbol: '=',
    label: `${effect.label} is true exactly for some values of ${cause.label}`,
    make: (file) => addConstraint(file, `${effect.text} == (${CONDITION.write(CONDITION.first(cause))})`),
  };
  const choices = [
    { symbol: 'table', label: `a table gives ${effect.label} for each ${cause.label}`, make: table },
  ];
  return effect.type.kind === 'bool' ? [...choices, rule] : choices;
}
