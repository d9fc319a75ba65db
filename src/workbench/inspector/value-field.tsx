import { type ReactNode, useId } from 'react';
import { writeName } from '../../language/syntax/lexer.ts';
import { describeType, fits, type ScalarType } from '../../model/types.ts';
import { Choice, type Option, TextField } from '../shell/fields.tsx';
import { notify } from '../store/notice.ts';
import { type Subject, subjectOptions, valueOptions } from './subjects.ts';

interface Props {
  label: string;
  type: ScalarType;
  /** Source text. */
  value: string;
  /** Offered beside the values of the type, where they fit it. */
  others?: readonly Subject[];
  /** Further names that can be picked. */
  groups?: readonly string[];
  /** What the empty text stands for, where it is allowed. */
  blank?: string;
  /** Whether a number must be one of the type's. */
  isLimited?: boolean;
  commit: (text: string) => string | undefined;
}

export function ValueField({
  label,
  type,
  value,
  others = [],
  groups = [],
  blank,
  isLimited = true,
  commit,
}: Props): ReactNode {
  const listId = useId();
  const options = valueOptions(type);
  const commitNumber = (text: string): string | undefined =>
    /^-?\d+$/.test(text) && isLimited && !fits(type, Number(text))
      ? `It must be in ${describeType(type)}.`
      : commit(text);
  const alike = others.filter(
    (other) => JSON.stringify(valueOptions(other.type)) === JSON.stringify(options),
  );
  if (options) {
    const all = [
      ...options,
      ...groups.map((name): Option => [writeName(name), name]),
      ...subjectOptions(alike),
      ...(blank ? [['', blank] as const] : []),
    ];
    return <Choice label={label} value={value} options={all} choose={(text) => notify(commit(text))} />;
  }
  return (
    <>
      <TextField
        label={label}
        value={value}
        commit={commitNumber}
        placeholder={blank}
        list={alike.length > 0 ? listId : undefined}
      />
      <datalist id={listId}>
        {alike.map((other) => (
          <option key={other.text} value={other.text}>
            {other.label}
          </option>
        ))}
      </datalist>
    </>
  );
}
