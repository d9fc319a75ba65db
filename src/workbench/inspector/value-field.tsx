import { type ReactNode, useId } from 'react';
import type { ScalarType } from '../../model/types.ts';
import { Choice, TextField } from '../shell/fields.tsx';
import { notify } from '../store/notice.ts';
import { type Subject, subjectOptions, valueOptions } from './subjects.ts';

interface Props {
  label: string;
  type: ScalarType;
  /** Source text. */
  value: string;
  /** Offered beside the values of the type, where they fit it. */
  others?: readonly Subject[];
  /** What the empty text stands for, where it is allowed. */
  blank?: string;
  commit: (text: string) => string | undefined;
}

export function ValueField({ label, type, value, others = [], blank, commit }: Props): ReactNode {
  const listId = useId();
  const options = valueOptions(type);
  const alike = others.filter(
    (other) => JSON.stringify(valueOptions(other.type)) === JSON.stringify(options),
  );
  if (options) {
    const all = [...options, ...subjectOptions(alike), ...(blank ? [['', blank] as const] : [])];
    return <Choice label={label} value={value} options={all} choose={(text) => notify(commit(text))} />;
  }
  return (
    <>
      <TextField
        label={label}
        value={value}
        commit={commit}
        placeholder={blank}
        list={alike.length > 0 ? listId : undefined}
      />
      <datalist id={listId}>
        {alike.map(({ text }) => (
          <option key={text} value={text} />
        ))}
      </datalist>
    </>
  );
}
