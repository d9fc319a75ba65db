import type { ReactNode } from 'react';
import { type Diagnostic, isError } from '../../model/diagnostic.ts';
import { countOf } from '../../model/wording.ts';

/** A table's grid shows these itself, and needs the room. */
const FOLDED = { 'table-gap': 'gap', 'table-overlap': 'overlap' };

function noteOf(problem: Diagnostic, key: number): ReactNode {
  return (
    <p key={key} className={isError(problem) ? 'note error' : 'note warning'}>
      {problem.message}
    </p>
  );
}

/** The problems of whatever is in the inspector. */
export function Notes({ problems }: { problems: readonly Diagnostic[] }): ReactNode {
  const isFolded = ({ code }: Diagnostic): boolean => code in FOLDED;
  const counts = Object.entries(FOLDED).flatMap(([kind, noun]) => {
    const { length } = problems.filter(({ code }) => code === kind);
    return length > 0 ? countOf(length, noun) : [];
  });
  return (
    <footer>
      {counts.length > 0 && (
        <details>
          <summary>{counts.join(' and ')}</summary>
          {problems.filter(isFolded).map(noteOf)}
        </details>
      )}
      {problems.filter((problem) => !isFolded(problem)).map(noteOf)}
    </footer>
  );
}
