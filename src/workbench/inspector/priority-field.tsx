import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { contestOf, movePast, setOrdered } from '../../language/edits/priorities.ts';
import type { ParsedFile, Transition } from '../../language/syntax/tree.ts';
import { succeeds } from '../canvas/commands.ts';
import { IconButton } from '../shell/controls.tsx';
import { Switch } from '../shell/fields.tsx';
import { type MachineItem, select, useSelection } from '../store/selection.ts';
import { Field } from './parts.tsx';

interface Props {
  file: ParsedFile;
  machine: MachineItem;
}

export function OrderedSwitch({ file, machine: { syntax } }: Props): ReactNode {
  return (
    <Switch
      label={`${syntax.name.text} is ordered: of several enabled transitions, it takes the first`}
      isOn={syntax.isOrdered}
      change={(isOn) => succeeds(() => setOrdered(file, syntax, isOn))}
    />
  );
}

function describe({ label, sources, target }: Transition): string {
  const arrow = `${sources.map(({ text }) => text).join(', ')} → ${target.text}`;
  return label ? `${label[0].text}: ${arrow}` : arrow;
}

export function PriorityField({
  file,
  machine,
  transition,
  source,
}: Props & { transition: Transition; source: string }): ReactNode {
  const { isOrdered, transitions, states } = machine.syntax;
  const contest = contestOf(machine.syntax, transition, source);
  const rank = contest.indexOf(transition);
  const isNested = states.some(({ body }) => body && body.states.length > 0);

  function passOver(other: Transition): void {
    const { selection } = useSelection.getState();
    if (selection?.kind === 'transition' && succeeds(() => movePast(file, transition, other))) {
      select({ ...selection, index: transitions.indexOf(other) });
    }
  }

  return (
    <Field
      title="Priority"
      hint={
        isNested ? 'A transition from an inner state always wins over one from a state around it.' : undefined
      }
    >
      <OrderedSwitch file={file} machine={machine} />
      {isOrdered && contest.length === 1 && (
        <small>No other transition leaves this state on the same event.</small>
      )}
      {isOrdered && contest.length > 1 && (
        <>
          <div className="inline rank">
            <span>
              Number {rank + 1} of {contest.length} from {source}
            </span>
            <IconButton
              label="Move earlier"
              icon={ArrowUp}
              disabled={rank === 0}
              onClick={() => passOver(contest[rank - 1])}
            />
            <IconButton
              label="Move later"
              icon={ArrowDown}
              disabled={rank === contest.length - 1}
              onClick={() => passOver(contest[rank + 1])}
            />
          </div>
          <ol className="contest">
            {contest.map((each, i) => (
              <li key={i} aria-current={each === transition}>
                {describe(each)}
              </li>
            ))}
          </ol>
        </>
      )}
    </Field>
  );
}
