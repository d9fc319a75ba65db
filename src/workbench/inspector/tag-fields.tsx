import { type ReactNode, useState } from 'react';
import { addTag, changeTag } from '../../language/edits/tags.ts';
import type { EditStep } from '../../language/edits/text.ts';
import type { ParsedFile, Tagged } from '../../language/syntax/tree.ts';
import { succeeds } from '../canvas/commands.ts';
import { TextField } from '../shell/fields.tsx';
import { edit } from '../store/document.ts';
import { AddButton, Field, Row } from './parts.tsx';

type Change = (file: ParsedFile, statement: Tagged) => ReturnType<EditStep>;

interface Props {
  statement: Tagged;
  hint?: string;
  /** For a statement that must be split before it is changed. */
  asStep?: (change: Change) => EditStep;
}

/** The requirements that something is tagged with. */
export function TagFields({
  statement,
  hint,
  asStep = (change) => (file) => change(file, statement),
}: Props): ReactNode {
  const [isAdding, setIsAdding] = useState(false);
  const { requirements } = statement;
  const changing = (index: number, tag?: string): EditStep =>
    asStep((file, current) => changeTag(file, current, index, tag));
  const refusalOf = (tag: string): string | undefined =>
    requirements.includes(tag) ? 'It has that tag already.' : undefined;

  function add(tag: string): string | undefined {
    const refusal = refusalOf(tag) ?? edit(asStep((file, current) => addTag(file, current, tag)));
    setIsAdding(refusal !== undefined);
    return refusal;
  }

  return (
    <Field title="Requirement tags" hint={hint}>
      {requirements.map((tag, i) => (
        <Row key={i} remove={() => succeeds(changing(i))}>
          <TextField
            label="Requirement"
            value={tag}
            commit={(text) => refusalOf(text) ?? edit(changing(i, text || undefined))}
          />
        </Row>
      ))}
      {isAdding ? (
        <Row remove={() => setIsAdding(false)}>
          <TextField label="New requirement" value="" placeholder="such as REQ-12" commit={add} autoFocus />
        </Row>
      ) : (
        <AddButton label="Add a tag" add={() => setIsAdding(true)} />
      )}
    </Field>
  );
}
