/** From the loosest to the tightest. Temporal prefixes bind between `U` and the comparisons. */
const LEVELS = [
  '->',
  '<->',
  '?',
  '| xor xnor',
  '&',
  'U S V T',
  '= != < > <= >=',
  'in',
  'union',
  '..',
  '<< >>',
  '+ -',
  '* / mod',
  '::',
];
export const LEVEL_OF = new Map(LEVELS.flatMap((ops, level) => ops.split(' ').map((op) => [op, level])));
export const COMPARISON = LEVEL_OF.get('=')!;
export const ARITHMETIC = LEVEL_OF.get('<<')!;
export const TIGHTEST = LEVELS.length;

/** A chain of one of these is a single node, however long. */
export const ASSOCIATIVE = new Set(['&', '|', 'union']);

export const PREFIXES = new Set('EX AX EF AF EG AG EBF ABF EBG ABG X Y Z G H F O'.split(' '));
export const TEMPORAL = new Set([...PREFIXES, 'U', 'S', 'V', 'T', 'AU', 'EU']);

/** With the number of their arguments, or 0 for any number. */
export const FUNCTIONS = new Map(
  Object.entries({
    next: 1,
    abs: 1,
    bool: 1,
    word1: 1,
    toint: 1,
    signed: 1,
    unsigned: 1,
    sizeof: 1,
    min: 2,
    max: 2,
    extend: 2,
    resize: 2,
    uwconst: 2,
    swconst: 2,
    count: 0,
  }),
);
