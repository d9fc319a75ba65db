import type { ReactNode } from 'react';
import type { Slot } from '../../model/model.ts';
import { boundsOf, describeType, type Value, valueFrom } from '../../model/types.ts';
import { Choice, plainOptions, TextField } from '../shell/fields.tsx';

export function SlotField({
  slot: { name, type },
  value,
  change,
}: {
  slot: Slot;
  value: Value;
  change: (value: Value) => void;
}): ReactNode {
  function commitNumber(text: string): string | undefined {
    if (valueFrom(type, text) === undefined) {
      return type.kind === 'int' ? 'It must be a whole number.' : `It must be in ${describeType(type)}.`;
    }
    change(Number(text));
    return undefined;
  }
  const { min, max } = boundsOf(type);
  return (
    <label className="inline">
      {type.kind === 'bool' && (
        <input type="checkbox" checked={value === true} onChange={(event) => change(event.target.checked)} />
      )}
      {name}
      {type.kind === 'enum' && (
        <Choice label={name} value={String(value)} options={plainOptions(type.values)} choose={change} />
      )}
      {(type.kind === 'range' || type.kind === 'int') && (
        <TextField
          label={name}
          value={String(value)}
          commit={commitNumber}
          inputMode="numeric"
          style={{ width: `${Math.max(`${min}`.length, `${max}`.length) + 3}ch` }}
        />
      )}
    </label>
  );
}
