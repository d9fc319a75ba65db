import type { SmvAnalysis } from '../formats/smv/analysis.ts';
import type { SmvFile } from '../formats/smv/read.ts';
import type { GenerateResult } from '../jobs/assemble.ts';
import { prepare } from '../jobs/prepare.ts';
import { reviewSmv, reviewTell } from '../jobs/review.ts';
import { nearest } from '../language/problem.ts';
import { type Diagnostic, isError } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { listOf, quoted } from '../model/wording.ts';
import { type Quoter, quoterOf } from '../suites/verdicts.ts';
import { Refusal } from './failure.ts';
import { describeDiagnostic, describeTrace } from './report.ts';
import { analyseFile, type ModelFile, readModelFile } from './sources.ts';
import { printMessage, showProgress } from './terminal.ts';
import { loadZ3 } from './z3.ts';

/** Takes what a job has to say beside its result. */
export interface Voice {
  warn: (message: string) => void;
  progress: (text: string) => void;
}

export const TERMINAL: Voice = { warn: printMessage, progress: showProgress };

export interface OpenModel {
  path: string;
  voice: Voice;
  model: Model;
  /** For an SMV file. */
  smv?: SmvFile;
  quote: Quoter;
  /** Prints what a job found wrong with the model, and refuses to go on after an error. */
  report: (result: Pick<GenerateResult, 'warnings' | 'flaw'>) => void;
}

async function reviewedSmv({ source }: ModelFile, timeoutSeconds: number): Promise<SmvAnalysis> {
  const { analyseSmv } = await import('../formats/smv/analysis.ts');
  const analysis = analyseSmv(source);
  const { model, smv } = analysis;
  const diagnostics = [
    ...analysis.diagnostics,
    ...(model ? reviewSmv(model, smv.faults, timeoutSeconds / 4) : []),
  ];
  return { ...analysis, diagnostics, model: diagnostics.some(isError) ? undefined : model };
}

export function rejectUnknown(path: string, noun: string, name: string, names: readonly string[]): void {
  if (names.includes(name)) return;
  const guess = nearest(name, names);
  const advice = guess ? `Did you mean ${quoted(guess)}?` : `It has ${listOf(names.map(quoted)) || 'none'}.`;
  throw new Refusal(`${path}:1:1: This model has no ${noun} ${quoted(name)}. ${advice}`);
}

export async function openModel(path: string, timeoutSeconds: number, voice = TERMINAL): Promise<OpenModel> {
  const file = await readModelFile(path);
  const analysis = file.isSmv ? await reviewedSmv(file, timeoutSeconds) : analyseFile(file);
  if ('warnings' in analysis) analysis.warnings.forEach((message) => voice.warn(message));
  const describe = (diagnostics: Diagnostic[]): string[] =>
    diagnostics.map((each) => describeDiagnostic(analysis, each));
  const { model, diagnostics } = analysis;
  if (!model) throw new Refusal(describe(diagnostics).join('\n'));
  describe(diagnostics).forEach((message) => voice.warn(message));
  await prepare([model], loadZ3);

  const report: OpenModel['report'] = ({ warnings, flaw }) => {
    describe(warnings).forEach((message) => voice.warn(message));
    if (!flaw) return;
    const way = flaw.trace.length > 0 ? ['These steps lead there:', describeTrace(model, flaw.trace)] : [];
    throw new Refusal([...describe([flaw.diagnostic]), ...way].join('\n'));
  };
  return {
    path,
    voice,
    model,
    report,
    quote: quoterOf(analysis.files),
    smv: 'smv' in analysis ? analysis.smv : undefined,
  };
}

/** `what` is the thing that needs calls, as the subject of a sentence. */
export async function openClockedModel(
  path: string,
  timeoutSeconds: number,
  what: string,
  voice = TERMINAL,
): Promise<OpenModel> {
  const opened = await openModel(path, timeoutSeconds, voice);
  if (opened.smv || opened.model.timing !== 'clocked') {
    throw new Refusal(`${path}:1:1: ${what} needs a .tell model without quantities or durations.`);
  }
  opened.report(reviewTell(opened.model, timeoutSeconds / 4));
  return opened;
}
