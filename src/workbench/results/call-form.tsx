import { type MouseEvent, type ReactNode, useState } from 'react';
import type { Action } from '../../model/model.ts';
import type { Value } from '../../model/types.ts';
import { SlotField } from './slot-field.tsx';

interface Props {
  action: Action;
  suggested: Record<string, Value>;
  /** About the call with the suggested arguments. */
  note: string;
  isDisabled?: boolean;
  call: (args: Record<string, Value>) => void;
}

/** Whether a field beside the clicked button has refused its text. That then gets the focus. */
export function focusOnRefusal({ currentTarget }: MouseEvent): boolean {
  const refused = currentTarget.parentElement!.querySelector<HTMLElement>('[aria-invalid="true"]');
  refused?.focus();
  return refused !== null;
}

/** A button that makes a call, with a field for each argument. */
export function CallForm({
  action: { name, parameters },
  suggested,
  note,
  isDisabled,
  call,
}: Props): ReactNode {
  const [args, setArgs] = useState(suggested);
  const isSuggested = parameters.every((parameter) => args[parameter.name] === suggested[parameter.name]);

  function onClick(event: MouseEvent): void {
    if (focusOnRefusal(event)) return;
    call(args);
    setArgs(suggested);
  }
  return (
    <div className="move">
      <button className="call" disabled={isDisabled} onClick={onClick}>
        {name}
      </button>
      {parameters.map((slot) => (
        <SlotField
          key={slot.name}
          slot={slot}
          value={args[slot.name]}
          change={(value) => setArgs({ ...args, [slot.name]: value })}
        />
      ))}
      {isSuggested && <small>{note}</small>}
    </div>
  );
}
