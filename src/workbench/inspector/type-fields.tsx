import type { ReactNode } from 'react';
import { addDeclaration } from '../../language/edits/declarations.ts';
import { type EditStep, replace, sourceOf } from '../../language/edits/text.ts';
import { writeName } from '../../language/syntax/lexer.ts';
import { parseFragment } from '../../language/syntax/parse.ts';
import {
  declarationsOf,
  type Expression,
  joinPath,
  type Name,
  type ParsedFile,
  type TypeSyntax,
} from '../../language/syntax/tree.ts';
import { parseType } from '../../language/syntax/types.ts';
import { renameTo, unusedName } from '../canvas/commands.ts';
import { Choice, CodeField, type Option, TextField } from '../shell/fields.tsx';
import { edit, editSoundly } from '../store/document.ts';
import { notify } from '../store/notice.ts';
import { NameField } from './parts.tsx';
import { LandmarkFields } from './quantity-fields.tsx';

/** The type that each kind starts as. */
const FIRST_TYPES = {
  range: '0..9',
  enum: '{low, high}',
  quantity: 'quantity(0, inf)',
  record: 'record { first: bool, second: bool }',
};

/** These two stand for types that are worked out when they are chosen. */
const [NEW_HANDLE, ARRAY] = ['handle(3)', '[]'];

const KINDS: Option[] = [
  ['bool', 'True or false'],
  [FIRST_TYPES.range, 'A whole number'],
  ['int', 'Any whole number'],
  [FIRST_TYPES.enum, 'One of a list'],
  [FIRST_TYPES.quantity, 'A quantity'],
  [FIRST_TYPES.record, 'A record'],
  [ARRAY, 'An array'],
  [NEW_HANDLE, 'A new kind of handle'],
];

interface Props {
  file: ParsedFile;
  type: TypeSyntax;
  /** The edits for a new type, which is given as text and as syntax. */
  change: (text: string, syntax: TypeSyntax) => EditStep[];
  afterwards?: () => void;
}

/** The declaration of a handle in this file, if the type names one. */
export function handleBehind(
  file: ParsedFile,
  type: TypeSyntax,
): { name: Name; count: Expression } | undefined {
  const wanted = type.kind === 'named' ? joinPath(type.path).text : undefined;
  const declared = declarationsOf(file.declarations, 'type').find(({ name }) => name.text === wanted);
  return declared?.type.kind === 'handle' ? { name: declared.name, count: declared.type.count } : undefined;
}

export function TypeFields({ file, type, change, afterwards }: Props): ReactNode {
  const source = sourceOf(file, type);
  const named = file.declarations.flatMap((each): Option[] =>
    each.kind === 'type' ? [[writeName(each.name.text), each.name.text]] : [],
  );
  const kind = { ...FIRST_TYPES, named: source, array: ARRAY, handle: source }[type.kind];
  const options = [...KINDS, ...named];

  const handle = handleBehind(file, type);
  const isText = type.kind === 'array' || type.kind === 'record' || !options.some(([text]) => text === kind);

  function commit(text: string, ...more: EditStep[]): string | undefined {
    let steps: EditStep[] = [];
    // Parsing inside an edit turns its complaint into the refusal.
    const parseFirst: EditStep = () => {
      steps = change(text, parseFragment(text, parseType));
      return [];
    };
    const isOfLandmarks = type.kind === 'quantity' && text.startsWith('quantity');
    const refusal = edit(parseFirst) ?? (isOfLandmarks ? editSoundly : edit)(...steps, ...more);
    afterwards?.();
    return refusal;
  }

  function choose(text: string): string | undefined {
    if (text === ARRAY) return commit(type.kind === 'range' ? `(${source})[2]` : `${source}[2]`);
    if (text !== NEW_HANDLE) return commit(text);
    const name = unusedName('Id');
    return commit(name, (changed) => addDeclaration(changed, 'type', `type ${name} = ${NEW_HANDLE}`));
  }

  function commitValues(text: string): string | undefined {
    const values = text
      .split(/[,;]/)
      .map((value) => value.trim())
      .filter((value) => value !== '');
    if (values.length === 0) return 'List at least one value.';
    if (new Set(values).size < values.length) return 'A value is listed twice.';
    const before = type.kind === 'enum' && type.values.length === values.length ? type.values : [];
    const changed = before.filter(({ text: old }, i) => old !== values[i]);
    if (changed.length === 1) return renameTo(changed[0], values[before.indexOf(changed[0])]);
    return commit(`{${values.map(writeName).join(', ')}}`);
  }

  function commitRange(low: string, high: string): string | undefined {
    return Number(low) > Number(high)
      ? 'The lowest value must not be above the highest.'
      : commit(`${low}..${high}`);
  }

  return (
    <>
      <Choice label="Type" value={kind} options={options} choose={(text) => notify(choose(text))} />
      {type.kind === 'range' && (
        <div className="inline">
          from
          <TextField
            label="Lowest"
            value={sourceOf(file, type.low)}
            commit={(low) => commitRange(low, sourceOf(file, type.high))}
          />
          to
          <TextField
            label="Highest"
            value={sourceOf(file, type.high)}
            commit={(high) => commitRange(sourceOf(file, type.low), high)}
          />
        </div>
      )}
      {type.kind === 'enum' && (
        <TextField
          label="Values, with commas between them"
          value={type.values.map(({ text }) => text).join(', ')}
          commit={commitValues}
        />
      )}
      {type.kind === 'quantity' && <LandmarkFields type={type} commit={commit} />}
      {handle && (
        <div className="inline">
          up to
          <TextField
            label="Handles in a test"
            value={sourceOf(file, handle.count)}
            commit={(count) => editSoundly(() => replace(handle.count, count))}
          />
          <NameField name={handle.name} label="Name of the handle" isFirst={false} />
          per test
        </div>
      )}
      {isText && <CodeField label="Type as text" value={source} commit={commit} />}
    </>
  );
}
