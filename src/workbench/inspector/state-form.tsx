import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { makeInitial, statesOf } from '../../language/edits/machines.ts';
import { actionsOf, changeAlone, setHistory } from '../../language/edits/state-bodies.ts';
import { declarationOf, familyOf } from '../../language/edits/state-tree.ts';
import type { Name } from '../../language/syntax/tree.ts';
import { drawTransition, succeeds } from '../canvas/commands.ts';
import { Choice, plainOptions, Switch } from '../shell/fields.tsx';
import type { MachineItem } from '../store/selection.ts';
import { EFFECT } from './grammars.ts';
import { Field, NameField } from './parts.tsx';
import { OrderedSwitch } from './priority-field.tsx';
import { putInside } from './put-inside.ts';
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
  const state = { machine: syntax, name: name.text };
  const { list, parent } = declarationOf(syntax, name.text);
  const family = familyOf(syntax, name.text);
  const targets = plainOptions(statesOf(syntax).map(({ text }) => text));
  const effects = { file, grammar: EFFECT, subjects: subjectsIn(analysis, scope) };
  const mayHaveHistory = list.body && (list.body.states.length > 0 || list.body.history);

  return (
    <>
      <Field title="Name">
        <NameField name={name} isFirst={false} />
        <Switch
          label={`${parent ?? 'The machine'} starts here`}
          isOn={list.initial}
          disabled={list.initial}
          change={() => succeeds(() => makeInitial(file, syntax, name.text))}
        />
        {mayHaveHistory && (
          <Switch
            label="History: it resumes in the state that it was left from"
            isOn={list.body!.history !== undefined}
            change={(isOn) => succeeds(() => setHistory(file, state, isOn))}
          />
        )}
      </Field>
      <Field title="Inside">
        <Choice
          label="Inside"
          value={parent ?? ''}
          options={[['', 'No other state'], ...targets.filter(([each]) => !family.includes(each))]}
          choose={(group) => void putInside(machineIndex, name.text, group || undefined)}
        />
      </Field>
      <Field title="On entry">
        <Rows {...effects} list={actionsOf(file, state, 'entry')} />
      </Field>
      <Field title="On exit">
        <Rows {...effects} list={actionsOf(file, state, 'exit')} />
      </Field>
      <Field title="New transition" hint="Or drag from the rim of the state.">
        <Choice
          label="Add a transition to"
          value=""
          options={[['', 'To…'], ...targets]}
          choose={(target) => drawTransition(machineIndex, name.text, target)}
        />
      </Field>
      <TagFields statement={list} asStep={(change) => () => changeAlone(file, state, change)} />
      <Field title="Machine">
        <NameField name={syntax.name} label="Machine name" isFirst={false} />
        <OrderedSwitch file={file} machine={machine} />
      </Field>
    </>
  );
}
