import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { makeInitial, statesOf } from '../../language/edits/machines.ts';
import { actionsOf, addressOf, changeAlone, setHistory, stateAt } from '../../language/edits/state-bodies.ts';
import { moveState, possibleParents } from '../../language/edits/state-moves.ts';
import type { Name } from '../../language/syntax/tree.ts';
import { drawTransition, succeeds } from '../canvas/commands.ts';
import { Choice, plainOptions, Switch } from '../shell/fields.tsx';
import { useDocument } from '../store/document.ts';
import { type MachineItem, select } from '../store/selection.ts';
import { EFFECT } from './grammars.ts';
import { Field, NameField } from './parts.tsx';
import { OrderedSwitch } from './priority-field.tsx';
import { Rows } from './rows.tsx';
import { subjectsIn } from './subjects.ts';
import { TagFields } from './tag-fields.tsx';

interface Props {
  analysis: Analysis;
  machine: MachineItem;
  machineIndex: number;
  name: Name;
}

export function StateForm({ analysis, machine, machineIndex, name }: Props): ReactNode {
  const file = analysis.entry;
  const { syntax, scope } = machine;
  const address = addressOf(syntax, name.text);
  const { list, parent } = stateAt(file, address);
  const parentName = parent?.names[0].text;
  const targets = plainOptions(statesOf(syntax).map(({ text }) => text));
  const effects = { file, grammar: EFFECT, subjects: subjectsIn(analysis, scope) };
  const mayHaveHistory = list.body && (list.body.states.length > 0 || list.body.history);

  function moveInto(other: string): void {
    if (!succeeds(() => moveState(file, address, other || undefined))) return;
    const moved = stateAt(useDocument.getState().shown.entry, address);
    select({ kind: 'state', machine: machineIndex, index: statesOf(moved.machine).indexOf(moved.name) });
  }

  return (
    <>
      <Field title="Name">
        <NameField name={name} isFirst={false} />
        <Switch
          label={`${parentName ?? 'The machine'} starts here`}
          isOn={list.initial}
          disabled={list.initial}
          change={() => succeeds(() => makeInitial(file, syntax, name.text))}
        />
        {mayHaveHistory && (
          <Switch
            label="History: it resumes in the state that it was left from"
            isOn={list.body!.history !== undefined}
            change={(isOn) => succeeds(() => setHistory(file, address, isOn))}
          />
        )}
      </Field>
      <Field title="Inside">
        <Choice
          label="Inside"
          value={parentName ?? ''}
          options={[['', 'No other state'], ...plainOptions(possibleParents(file, address))]}
          choose={moveInto}
        />
      </Field>
      <Field title="On entry">
        <Rows {...effects} list={actionsOf(file, address, 'entry')} />
      </Field>
      <Field title="On exit">
        <Rows {...effects} list={actionsOf(file, address, 'exit')} />
      </Field>
      <Field title="New transition" hint="Or drag from the rim of the state.">
        <Choice
          label="Add a transition to"
          value=""
          options={[['', 'To…'], ...targets]}
          choose={(target) => drawTransition(machineIndex, name.text, target)}
        />
      </Field>
      <TagFields statement={list} asStep={(change) => () => changeAlone(file, address, change)} />
      <Field title="Machine">
        <NameField name={syntax.name} label="Machine name" isFirst={false} />
        <OrderedSwitch file={file} machine={machine} />
      </Field>
    </>
  );
}
