import type { GenerateResult } from '../jobs/assemble.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { Refusal } from './failure.ts';
import { describeDiagnostic, describeTrace } from './report.ts';
import { analyseFile } from './sources.ts';
import { printMessage } from './terminal.ts';

export interface OpenModel {
  model: Model;
  /** Prints what a job found wrong with the model, and refuses to go on after an error. */
  report: (result: Pick<GenerateResult, 'warnings' | 'flaw'>) => void;
}

export async function openModel(path: string): Promise<OpenModel> {
  const analysis = await analyseFile(path);
  analysis.warnings.forEach(printMessage);
  const describe = (diagnostics: Diagnostic[]): string[] =>
    diagnostics.map((each) => describeDiagnostic(analysis, each));
  const { model, diagnostics } = analysis;
  if (!model) throw new Refusal(describe(diagnostics).join('\n'));
  describe(diagnostics).forEach(printMessage);

  const report: OpenModel['report'] = ({ warnings, flaw }) => {
    describe(warnings).forEach(printMessage);
    if (flaw) {
      throw new Refusal(
        [...describe([flaw.diagnostic]), 'These steps lead there:', describeTrace(model, flaw.trace)].join(
          '\n',
        ),
      );
    }
  };
  return { model, report };
}
