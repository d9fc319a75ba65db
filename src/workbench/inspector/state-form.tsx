import type { ReactNode } from 'react';
import { makeInitial, statesOf } from '../../language/edits/machines.ts';
import type { Name, ParsedFile } from '../../language/syntax/tree.ts';
import { drawTransition, succeeds } from '../canvas/commands.ts';
import { Choice, plainOptions } from '../shell/fields.tsx';
import type { MachineItem } from '../store/selection.ts';
import { Field, NameField } from './parts.tsx';

interface Props {
  file: ParsedFile;
  machine: MachineItem;
  machineIndex: number;
  name: Name;
}

export function StateForm({ file, machine: { syntax }, machineIndex, name }: Props): ReactNode {
  const isInitial = syntax.states.some((list) => list.initial && list.names.includes(name));
  const targets = plainOptions(statesOf(syntax).map(({ text }) => text));
  return (
    <>
      <Field title="Name">
        <NameField name={name} isFirst={false} />
        <label className="inline">
          <input
            type="checkbox"
            checked={isInitial}
            disabled={isInitial}
            onChange={() => succeeds(() => makeInitial(file, syntax, name.text))}
          />
          The machine starts here
        </label>
      </Field>
      <Field title="New transition" hint="Or drag from the rim of the state.">
        <Choice
          label="Add a transition to"
          value=""
          options={[['', 'To…'], ...targets]}
          choose={(target) => drawTransition(machineIndex, name.text, target)}
        />
      </Field>
      <Field title="Machine">
        <NameField name={syntax.name} label="Machine name" isFirst={false} />
      </Field>
    </>
  );
}
