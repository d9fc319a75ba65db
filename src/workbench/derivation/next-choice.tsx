import type { ReactNode } from 'react';
import { namedValues } from '../../model/queries.ts';
import { valueOf } from '../../model/types.ts';
import { type Derivation, PERMISSIONS, type Remainder } from '../../suites/derivation/derivation.ts';
import { describeWritten } from '../../suites/derivation/rows.ts';
import { CallForm } from '../results/call-form.tsx';
import { Mark } from '../results/outcome-mark.tsx';
import { SlotField } from '../results/slot-field.tsx';
import { chooseCall, chooseInput, useDerivation } from '../store/derivation.ts';

interface Props {
  derivation: Derivation;
  remainder: Remainder;
  /** What it shows is about to be replaced. */
  isWaiting: boolean;
}

/** What remains to be shown, and the ways to go on. */
export function NextChoice({
  derivation,
  remainder: { known, goal, calls, inputs },
  isWaiting,
}: Props): ReactNode {
  const { variables, actions } = derivation.model;
  return (
    <div className="moves scroll next-choice" role="group" aria-label="Next choice">
      <p>
        <small>From</small> <code>{describeWritten(derivation, known)}</code>
      </p>
      {goal.map(({ text, isShown }, i) => (
        <p key={i}>
          <Mark outcome={isShown ? 'positive' : 'undecided'} label={isShown ? 'shown' : 'open'} />{' '}
          <code>{text}</code> <small>{isShown ? 'follows' : 'remains to be shown'}</small>
        </p>
      ))}
      <div className="settings">
        <button disabled={isWaiting} onClick={() => useDerivation.setState({ ending: 'skip' })}>
          End here
        </button>
        <button disabled={isWaiting} onClick={() => useDerivation.setState({ ending: 'search' })}>
          Let the search finish
        </button>
        {variables
          .filter(({ role }) => role === 'input')
          .map((slot, i) => (
            <SlotField
              key={slot.name}
              slot={slot}
              value={valueOf(slot.type, inputs[i])}
              change={(value) => chooseInput(slot.name, value)}
            />
          ))}
      </div>
      {calls.map(({ args, permitted }, i) => (
        <CallForm
          key={`${i} ${args.join()}`}
          action={actions[i]}
          suggested={namedValues(actions[i].parameters, args)}
          note={permitted === 'always' ? '' : PERMISSIONS[permitted]}
          isDisabled={isWaiting || permitted === 'never'}
          call={(values) => chooseCall({ name: actions[i].name, args: values })}
        />
      ))}
    </div>
  );
}
