import type { ReactNode } from 'react';
import type { DurationText } from '../../language/edits/timers.ts';
import { SECONDS_PER_UNIT } from '../../language/syntax/keywords.ts';
import { notify } from '../store/notice.ts';
import { Choice, plainOptions, TextField } from './fields.tsx';

const UNITS = plainOptions([...SECONDS_PER_UNIT.keys()]);

interface Props {
  label: string;
  value: DurationText;
  /** Returns why it is refused. */
  change: (value: DurationText) => string | undefined;
}

export function DurationFields({ label, value, change }: Props): ReactNode {
  return (
    <>
      <TextField
        label={`${label}: amount`}
        value={value.amount}
        commit={(amount) => (amount ? change({ ...value, amount }) : 'Give a number.')}
      />
      <Choice
        label={`${label}: unit`}
        value={value.unit}
        options={UNITS}
        choose={(unit) => notify(change({ ...value, unit }))}
      />
    </>
  );
}
