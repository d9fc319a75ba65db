import type { ReactNode } from 'react';
import type { ListPlace } from '../../language/edits/clauses.ts';
import { changeDuration, type DurationText, textOfDuration } from '../../language/edits/timers.ts';
import type { Duration, ParsedFile } from '../../language/syntax/tree.ts';
import { succeeds } from '../canvas/commands.ts';
import { DurationFields } from '../shell/duration-fields.tsx';
import { editSoundly } from '../store/document.ts';
import { AddButton, Row } from './parts.tsx';

const FIRST_DURATION = '1 s';

interface Props {
  file: ParsedFile;
  /** What it is called in the form, and what stands before it there. */
  label: string;
  addLabel: string;
  duration?: Duration;
  place: ListPlace;
}

/** The `after` or the `for` of a transition. */
export function TimerField({ file, label, addLabel, duration, place }: Props): ReactNode {
  if (!duration) {
    return <AddButton label={addLabel} add={() => succeeds(() => place.create(FIRST_DURATION))} />;
  }
  const change = (text: DurationText): string | undefined =>
    editSoundly(() => changeDuration(file, duration, text));
  return (
    <Row remove={() => succeeds(() => place.clear(duration))}>
      <div className="inline">
        {label}
        <DurationFields label={label} value={textOfDuration(file, duration)} change={change} />
      </div>
    </Row>
  );
}
