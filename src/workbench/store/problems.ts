import { useMemo } from 'react';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { useDocument } from './document.ts';
import { useIsOutdated } from './rerun.ts';
import { useResults } from './results.ts';
import { useReview } from './review.ts';
import { useVerdicts } from './verdicts.ts';

function useFresh<Result extends { meaning: string }>(result: Result | undefined): Result | undefined {
  return useIsOutdated(result) ? undefined : result;
}

/** What the checker found, and what the engines found in the same text. */
export function useProblems(): Diagnostic[] {
  const written = useDocument(({ analysis }) => analysis.diagnostics);
  const { findings } = useReview();
  const generated = useFresh(useResults((state) => state.generated));
  const checked = useFresh(useVerdicts((state) => state.checked));
  return useMemo(() => {
    const all = [
      generated?.flaw?.diagnostic,
      written,
      findings,
      generated?.warnings,
      checked?.warnings,
    ].flatMap((some) => some ?? []);
    return [
      ...new Map(all.map((each) => [`${each.span.file} ${each.span.start} ${each.message}`, each])).values(),
    ];
  }, [written, findings, generated, checked]);
}
