import { describe, expect, it } from 'vitest';
import { readQdimacs } from './read.ts';

const read = (text) => readQdimacs({ path: 'f.qdimacs', text });
const messagesFor = (text) =>
  read(text).diagnostics.map(({ span, message }) => `${span.line}:${span.column} ${message}`);

describe('a QDIMACS file', () => {
  it.each(['\n', '\r\n', '\r'])('is read with comments, free variables and split clauses (%j)', (lineEnd) => {
    const lines = [
      'c--- title',
      '',
      'p  cnf 3 3',
      'a\t2 0',
      'e 3 0 c inner',
      '1 -2',
      'c between',
      ' 3 0 -3 0',
      '0',
    ];
    expect(read(lines.join(lineEnd))).toEqual({
      formula: {
        declared: { variables: 3, clauses: 3 },
        prefix: [
          { quantifier: 'exists', variables: [1] },
          { quantifier: 'forall', variables: [2] },
          { quantifier: 'exists', variables: [3] },
        ],
        clauses: [[1, -2, 3], [-3], []],
      },
      diagnostics: [],
    });
  });

  it.each([
    ['', '1:1 Expected the header ‘p cnf VARIABLES CLAUSES’, but found the end of the file.'],
    ['p cnf 2\n1 0', '2:1 Expected the number of clauses in the header’s line, but found ‘1’.'],
    ['p cnf 2 1 7\n1 0', '1:11 Expected the end of the header’s line, but found ‘7’.'],
    ['p cnf 2 1\na -1 0', '2:3 Expected a variable above 0, or the 0 that ends the block, but found ‘-1’.'],
    ['p cnf 2 1\na 1 0\ne 2 1 0', '3:5 Variable 1 is quantified twice.'],
    ['p cnf 2 1\n1 0\na 2 0', '3:1 Quantifiers must come before the first clause.'],
    [
      'p cnf 2 1\n1 2',
      '2:4 Expected a literal, or the 0 that ends the clause, but found the end of the file.',
    ],
    ['p cnf 2 1\n1 2.0 0', '2:3 Expected a literal, or the 0 that ends the clause, but found ‘2.0’.'],
    ['p cnf 2 1\n99999999999 0', '2:1 A number may be at most 2,147,483,647.'],
  ])('is refused with a place: %j', (text, message) => {
    expect(read(text).formula).toBeUndefined();
    expect(messagesFor(text)).toEqual([message]);
  });

  it('is read with warnings where the header miscounts', () => {
    const text = 'p cnf 1 2\n1 2 0';
    expect(read(text).formula.clauses).toEqual([[1, 2]]);
    expect(messagesFor(text)).toEqual([
      '1:1 The header declares 1 variable, but the file has variable 2.',
      '1:1 The header declares 2 clauses, but the file has 1.',
    ]);
  });
});
