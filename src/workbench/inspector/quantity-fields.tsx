import type { ReactNode } from 'react';
import { finiteCodesOf, forgetStart, initialCodesOf, startAt } from '../../language/edits/quantities.ts';
import { setStillness, type Stillness, stillnessOf } from '../../language/edits/relations.ts';
import { writeName } from '../../language/syntax/lexer.ts';
import type { ParsedFile, TypeSyntax } from '../../language/syntax/tree.ts';
import { isLandmark, numberOf } from '../../model/quantity.ts';
import { type QuantityType, valueOf } from '../../model/types.ts';
import { renameTo, succeeds } from '../canvas/commands.ts';
import { Choice, type Option, TextField } from '../shell/fields.tsx';
import { notify } from '../store/notice.ts';
import { Field } from './parts.tsx';

const CHANGES: Option<Stillness | ''>[] = [
  ['', 'As its relations say'],
  ['steady', 'Only in a jump'],
  ['constant', 'Never'],
];

function isNumeral(text: string): boolean {
  return !Number.isNaN(numberOf(text));
}

function writeMark(mark: string): string {
  const interval = /^\((.+)\)$/.exec(mark)?.[1];
  return interval ? `(${writeName(interval.trim())})` : isNumeral(mark) ? mark : writeName(mark);
}

/** `commit` takes the text of the whole type. */
export function LandmarkFields({
  type,
  commit,
}: {
  type: TypeSyntax & { kind: 'quantity' };
  commit: (text: string) => string | undefined;
}): ReactNode {
  const marks = type.marks.map(({ name, interval }) => (interval ? `(${name.text})` : name.text));
  const change = (all: string[], saturates: boolean): string | undefined =>
    commit(`quantity(${all.map(writeMark).join(', ')})${saturates ? ' saturating' : ''}`);

  function commitMarks(text: string): string | undefined {
    const wanted = text.split(/[,;]/).flatMap((mark) => mark.trim() || []);
    if (wanted.length < 2) return 'List at least two landmarks, the lowest first.';
    const changed =
      wanted.length === marks.length ? [...marks.keys()].filter((i) => marks[i] !== wanted[i]) : [];
    const isName = (mark: string): boolean => !isNumeral(mark) && !mark.startsWith('(');
    const [at] = changed;
    return changed.length === 1 && isName(marks[at]) && isName(wanted[at])
      ? renameTo(type.marks[at].name, wanted[at])
      : change(wanted, type.saturating);
  }

  return (
    <>
      <TextField label="Landmarks" value={marks.join(', ')} commit={commitMarks} />
      <small>Its landmarks, lowest first, as in -inf, 0, FULL.</small>
      <label className="inline">
        <input
          type="checkbox"
          checked={type.saturating}
          onChange={({ target }) => notify(change(marks, target.checked))}
        />
        It stops at its first and last landmark
      </label>
    </>
  );
}

export function QuantityFields({
  file,
  name,
  type,
}: {
  file: ParsedFile;
  name: string;
  type: QuantityType;
}): ReactNode {
  const codes = finiteCodesOf(type);
  const initial = initialCodesOf(file, name, type);
  const describe = (code: number): string =>
    isLandmark(code)
      ? `at ${valueOf(type, code)}`
      : `between ${valueOf(type, code - 1)} and ${valueOf(type, code + 1)}`;
  const start =
    initial.length === codes.length ? '' : initial.length === 1 ? String(initial[0]) : 'as the text says';
  return (
    <>
      <Field title="Starts">
        <Choice
          label="Starts"
          value={start}
          options={[['', 'anywhere'], ...codes.map((code): Option => [String(code), describe(code)])]}
          choose={(code) =>
            succeeds(() => (code ? startAt(file, name, type, Number(code)) : forgetStart(file, name)))
          }
        />
      </Field>
      <Field title="Changes">
        <Choice
          label="Changes"
          value={stillnessOf(file, writeName(name))?.op ?? ''}
          options={CHANGES}
          choose={(op) => succeeds(() => setStillness(file, writeName(name), op || undefined))}
        />
      </Field>
    </>
  );
}
