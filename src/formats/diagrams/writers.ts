import type { Analysis } from '../../language/analyse.ts';
import type { Conversion } from '../importers.ts';
import type { DrawnMachine } from './drawing.ts';

export interface DiagramWriter {
  label: string;
  extension: string;
  write: (analysis: Analysis) => Promise<Conversion>;
}

async function drawWith(
  write: (machines: DrawnMachine[]) => string,
  analysis: Analysis,
): Promise<Conversion> {
  const { drawnMachines } = await import('./drawing.ts');
  const { unlessRefused } = await import('../conversion.ts');
  return unlessRefused(() => ({ text: write(drawnMachines(analysis)), diagnostics: [] }));
}

/** Each draws the machines of a model that has no errors. */
export const DIAGRAM_WRITERS: Record<string, DiagramWriter> = {
  mermaid: {
    label: 'Mermaid',
    extension: 'mmd',
    write: async (analysis) => drawWith((await import('./write-mermaid.ts')).writeMermaid, analysis),
  },
  dot: {
    label: 'DOT',
    extension: 'dot',
    write: async (analysis) => drawWith((await import('./write-dot.ts')).writeDot, analysis),
  },
};
