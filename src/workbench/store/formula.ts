import { create } from 'zustand';
import type { SourceFile } from '../../language/syntax/tree.ts';

/** The QDIMACS file that is being solved or shown. It is no model, so it is not stored. */
export const useFormula = create<{ source?: SourceFile; opening: number }>(() => ({ opening: 0 }));

export function showFormula(source: SourceFile | undefined): void {
  useFormula.setState(({ opening }) => ({ source, opening: opening + 1 }));
}
