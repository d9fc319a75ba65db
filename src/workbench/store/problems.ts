import { useMemo } from 'react';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { useDocument } from './document.ts';
import { useIsStale, useResults } from './results.ts';

/** What the checker found, and what the engines found in the same text. */
export function useProblems(): Diagnostic[] {
  const checked = useDocument(({ analysis }) => analysis.diagnostics);
  const generated = useResults((state) => state.generated);
  const isStale = useIsStale();
  return useMemo(() => {
    if (!generated || isStale) return checked;
    return [...(generated.flaw ? [generated.flaw.diagnostic] : []), ...checked, ...generated.warnings];
  }, [checked, generated, isStale]);
}
