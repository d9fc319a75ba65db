import type { GenerateResult, Presentation } from '../jobs/assemble.ts';
import { describeProgress } from '../jobs/control.ts';
import { generate } from '../jobs/generate.ts';
import { declaredNames, type Selection } from '../jobs/questions.ts';
import { reviewTablesOf } from '../jobs/review.ts';
import type { Model } from '../model/model.ts';
import { listOf } from '../model/wording.ts';
import { appliesTo, CRITERIA } from '../suites/criteria.ts';
import { type FormatName, FORMATS, suiteAsJson } from '../suites/export/formats.ts';
import { outcomeOf } from '../suites/suite.ts';
import type { Quoter } from '../suites/verdicts.ts';
import { exitStatusOf, Refusal } from './failure.ts';
import { describeResult, printable } from './report.ts';
import { openModel, rejectUnknown } from './open-model.ts';
import { printMessage, printResult, showProgress } from './terminal.ts';
import { writeFiles } from './write-files.ts';

export interface GenerateOptions extends Omit<Selection, 'goals'>, Presentation {
  goal?: string[];
  format?: FormatName;
  out?: string;
  json?: boolean;
  timeout: number;
}

export async function generateCommand(path: string, options: GenerateOptions): Promise<number> {
  const { goal: goals, cover, count, seed, values, abstract, format, out, json, timeout } = options;
  if (json && format && format !== 'json' && out === undefined) {
    throw new Refusal(
      `--json and --format ${format} both want standard output. Add --out FOLDER for the files.`,
    );
  }
  const { model, report, quote, smv } = await openModel(path, timeout);
  goals?.forEach((name) => rejectUnknown(path, 'goal', name, declaredNames(model)));
  if (cover && !appliesTo(model, cover)) {
    const has = model.timing === 'clocked' ? 'has no quantities' : 'has quantities';
    throw new Refusal(`${path}:1:1: This model ${has}, so --cover ${cover} does not apply to it.`);
  }
  if ((count !== undefined || seed !== undefined) && model.timing === 'clocked') {
    throw new Refusal(`${path}:1:1: This model has no quantities, so --count and --seed do not apply to it.`);
  }

  const request = { model, goals, cover, count, seed, abstract, values, timeoutSeconds: timeout };
  const result = generate(request, (progress) => showProgress(describeProgress(progress)));
  report(result);
  if (!smv) report({ warnings: reviewTablesOf(model).findings });
  if (result.suite.goals.length === 0) {
    const advice = cover
      ? `it has nothing to cover for ${CRITERIA[cover].label}`
      : smv
        ? 'add a property'
        : `add a goal or a property, or use --cover ${model.timing === 'clocked' ? 'transitions' : 'landmarks'}`;
    throw new Refusal(`${path}:1:1: There is nothing to test in this model: ${advice}.`);
  }
  deliver(model, result, quote, options);
  return exitStatusOf(result.suite.goals.map(outcomeOf));
}

function deliver(
  model: Model,
  result: GenerateResult,
  quote: Quoter,
  { format, out, json }: GenerateOptions,
): void {
  const { suite } = result;
  if (out !== undefined) writeFiles(FORMATS[format ?? 'json'].files(model, suite), out).forEach(printMessage);
  if (json) return printResult(suiteAsJson(suite));
  if (!format || out !== undefined) return printResult(printable(describeResult(model, result, quote)));
  const [tests, ...others] = FORMATS[format].files(model, suite);
  printResult(tests.text.trimEnd());
  if (others.length > 0) {
    printMessage(
      `These tests need ${listOf(others.map((file) => file.path))}. --out FOLDER writes all of them.`,
    );
  }
}
