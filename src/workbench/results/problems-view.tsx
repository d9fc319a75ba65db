import { CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { applyEdits, replace } from '../../language/edits/text.ts';
import { type Diagnostic, isError } from '../../model/diagnostic.ts';
import { changeText, currentAnalysis, useDocument } from '../store/document.ts';
import { PlaceLink } from './reason.tsx';

function applyFix(problem: Diagnostic): void {
  const { diagnostics, entry } = currentAnalysis();
  if (diagnostics.includes(problem)) changeText(applyEdits(entry.text, [replace(problem, problem.fix!)]));
}

export function ProblemsView({ problems }: { problems: readonly Diagnostic[] }): ReactNode {
  const path = useDocument((state) => state.path);
  if (problems.length === 0) return <p className="empty">No problems.</p>;
  return (
    <ul className="problems scroll">
      {problems.map((problem, i) => (
        <li key={i}>
          {isError(problem) ? (
            <CircleX className="mark negative" size={15} role="img" aria-label="error" />
          ) : (
            <TriangleAlert className="mark undecided" size={15} role="img" aria-label="warning" />
          )}
          <span>{problem.message}</span>
          <PlaceLink span={problem.span} />
          {problem.fix !== undefined && problem.span.file === path && (
            <button className="place" onClick={() => applyFix(problem)}>
              Change to <code>{problem.fix}</code>
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
