import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { assignmentsOf, guardOf } from '../../language/edits/clauses.ts';
import { addDeclaration } from '../../language/edits/declarations.ts';
import { setEvent, setLabel, statesOf } from '../../language/edits/machines.ts';
import { type EditStep, replace, sourceOf } from '../../language/edits/text.ts';
import { afterPlace, heldPlace } from '../../language/edits/timers.ts';
import { writeName } from '../../language/syntax/lexer.ts';
import { declarationsOf, joinPath, type Name, type Transition } from '../../language/syntax/tree.ts';
import { listOf } from '../../model/wording.ts';
import { renameTo, succeeds } from '../canvas/commands.ts';
import { IconButton } from '../shell/controls.tsx';
import { Choice, type Option, plainOptions, TextField } from '../shell/fields.tsx';
import { edit } from '../store/document.ts';
import { type MachineItem, select } from '../store/selection.ts';
import { CONDITION, EFFECT } from './grammars.ts';
import { Field } from './parts.tsx';
import { PriorityField } from './priority-field.tsx';
import { Rows } from './rows.tsx';
import { subjectsIn, withRates } from './subjects.ts';
import { TimerField } from './timer-field.tsx';

interface Props {
  analysis: Analysis;
  machine: MachineItem;
  transition: Transition;
  source: Name;
}

export function TransitionForm(props: Props): ReactNode {
  const { analysis, machine, transition, source } = props;
  const file = analysis.entry;
  const { label, event, ensures } = transition;
  const subjects = withRates(subjectsIn(analysis, machine.scope, event && joinPath(event).text));
  const states = plainOptions(statesOf(machine.syntax).map(({ text }) => text));
  const end = (title: string, name: Name): ReactNode => (
    <Choice
      label={title}
      value={name.text}
      options={states}
      choose={(state) => succeeds(() => replace(name, writeName(state)))}
    />
  );
  const held = heldPlace(file, transition);
  const relabel = (text: string): string | undefined =>
    label && text ? renameTo(label[0], text) : edit(() => setLabel(file, transition, text));
  return (
    <>
      <div className="inline">
        {end('From', source)}→{end('To', transition.target)}
      </div>
      {transition.sources.length > 1 && (
        <small>
          The arrows from {transition.sources.map(({ text }) => text).join(', ')} share all that follows.
        </small>
      )}
      <Field title="On">
        <EventField {...props} />
      </Field>
      <Field title="When">
        <Rows file={file} list={guardOf(file, transition)} grammar={CONDITION} subjects={subjects} />
      </Field>
      <Field title="Time" hint={describeTimers(transition, source)}>
        <TimerField
          file={file}
          label="After"
          addLabel="Add a time in the state"
          duration={transition.after}
          place={afterPlace(file, transition)}
        />
        {held && (
          <TimerField
            file={file}
            label="For"
            addLabel="Add a time that the condition holds"
            duration={transition.held}
            place={held}
          />
        )}
      </Field>
      <Field title="Then">
        {ensures.map((condition, i) => (
          <code key={i}>ensures {sourceOf(file, condition)}</code>
        ))}
        <Rows file={file} list={assignmentsOf(file, transition)} grammar={EFFECT} subjects={subjects} />
      </Field>
      <PriorityField file={file} machine={machine} transition={transition} source={source.text} />
      <Field title="Label">
        <TextField label="Label" value={label ? label[0].text : ''} placeholder="optional" commit={relabel} />
      </Field>
    </>
  );
}

function describeTimers({ after, held }: Transition, source: Name): string | undefined {
  const needs = [
    ...(after ? [`the machine has been in ${source.text} that long`] : []),
    ...(held ? ['the condition has held that long without a break'] : []),
  ];
  return needs.length > 0 ? `It is taken only once ${listOf(needs)}.` : undefined;
}

const NEW_EVENT = '+';

function EventField({ analysis: { entry: file, context }, machine, transition }: Props): ReactNode {
  const [isCreating, setIsCreating] = useState(false);
  const current = transition.event && joinPath(transition.event);
  const events = machine.scope
    .visible('call')
    .filter(({ sort }) => sort === 'event')
    .map(({ name }) => name.text);
  const declared = declarationsOf(file.declarations, 'event').findIndex(
    ({ name }) => name.text === current?.text,
  );

  function create(name: string): string | undefined {
    if (name === 'tick' || (machine.scope.find('call', name) && !events.includes(name))) {
      return 'That name is taken.';
    }
    const declare: EditStep = (changed) =>
      events.includes(name) ? [] : addDeclaration(changed, 'event', `event ${writeName(name)}`);
    const refusal = edit(() => setEvent(file, transition, writeName(name)), declare);
    setIsCreating(refusal !== undefined);
    return refusal;
  }

  function choose(value: string): void {
    setIsCreating(value === NEW_EVENT);
    if (value !== NEW_EVENT) succeeds(() => setEvent(file, transition, value || undefined));
  }

  const options: Option[] = [
    ['', context.timing === 'clocked' ? 'Each tick, with no event' : 'No event: it fires by itself'],
    ...events.map((name): Option => [writeName(name), name]),
    [NEW_EVENT, 'A new event…'],
  ];
  return (
    <>
      <div className="inline">
        <Choice
          label="Event"
          value={isCreating ? NEW_EVENT : current ? sourceOf(file, current) : ''}
          options={options}
          choose={choose}
        />
        {declared >= 0 && (
          <IconButton
            label="Edit the event and its parameters"
            icon={Pencil}
            onClick={() => select({ kind: 'event', index: declared })}
          />
        )}
      </div>
      {isCreating && (
        <TextField
          label="Name of the new event"
          value=""
          placeholder="Name of the new event"
          commit={create}
          autoFocus
        />
      )}
    </>
  );
}
