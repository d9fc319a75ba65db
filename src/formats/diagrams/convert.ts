import type { SourceFile } from '../../language/syntax/tree.ts';
import { rejectTooLong, textOf, unlessRefused } from '../conversion.ts';
import type { Conversion } from '../importers.ts';
import { locator } from '../locator.ts';
import { type Chart, isResting, refuse } from './chart.ts';
import { machineOf } from './machine.ts';
import { blocksOf } from './write-tell.ts';

export function convertChart(source: SourceFile, read: (source: SourceFile) => Chart): Conversion {
  return unlessRefused(() => {
    rejectTooLong(source);
    const chart = read(source);
    if (!chart.states.some(isResting)) {
      const [cause] = chart.warnings;
      refuse(
        cause?.span ?? locator(source)(0),
        `There is no state to import. ${cause?.message ?? ''}`.trim(),
      );
    }
    const machine = machineOf(chart);
    chart.warnings.sort((a, b) => a.span.start - b.span.start);
    return { text: textOf(source, blocksOf(chart, machine)), diagnostics: chart.warnings };
  });
}
