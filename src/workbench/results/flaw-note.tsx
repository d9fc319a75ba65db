import type { ReactNode } from 'react';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { showFlaw } from '../store/playback.ts';
import { PlaceLink } from './reason.tsx';

/** In place of results, for a model in which a call has no outcome. */
export function FlawNote({ diagnostic: { code, message, span } }: { diagnostic: Diagnostic }): ReactNode {
  return (
    <div className="empty">
      <p className="note error">
        {message} <PlaceLink span={span} />
      </p>
      {code !== 'no-start' && <button onClick={showFlaw}>Show the steps that lead there</button>}
    </div>
  );
}
