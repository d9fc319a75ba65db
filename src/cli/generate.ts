import type { GenerateResult } from '../jobs/assemble.ts';
import { describeProgress } from '../jobs/control.ts';
import { generate } from '../jobs/generate.ts';
import { declaredNames, type Selection } from '../jobs/questions.ts';
import { nearest } from '../language/problem.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { listOf, quoted } from '../model/wording.ts';
import { type FormatName, FORMATS, suiteAsJson } from '../suites/export/formats.ts';
import { outcomeOf } from '../suites/suite.ts';
import { EXIT, Refusal } from './failure.ts';
import { describeDiagnostic, describeResult, describeTrace, printable } from './report.ts';
import { analyseFile } from './sources.ts';
import { printMessage, printResult, showProgress } from './terminal.ts';
import { writeFiles } from './write-files.ts';

export interface GenerateOptions {
  goal?: string[];
  cover?: Selection['cover'];
  abstract?: boolean;
  format?: FormatName;
  out?: string;
  json?: boolean;
  timeout: number;
}

export function generateCommand(path: string, options: GenerateOptions): number {
  const { goal: goals, cover, abstract, format, out, json, timeout } = options;
  if (json && format && format !== 'json' && out === undefined) {
    throw new Refusal(
      `--json and --format ${format} both want standard output. Add --out FOLDER for the files.`,
    );
  }
  const analysis = analyseFile(path);
  const report = (diagnostics: Diagnostic[]): void =>
    diagnostics.forEach((each) => printMessage(describeDiagnostic(analysis, each)));
  const { model } = analysis;
  report(analysis.diagnostics);
  if (!model) return EXIT.badInput;
  goals?.forEach((name) => rejectUnknownGoal(path, model, name));

  const result = generate({ model, goals, cover, abstract, timeoutSeconds: timeout }, (progress) =>
    showProgress(describeProgress(progress)),
  );
  report(result.warnings);
  if (result.flaw) {
    report([result.flaw.diagnostic]);
    throw new Refusal(`These steps lead there:\n${describeTrace(model, result.flaw.trace)}`);
  }
  if (result.suite.goals.length === 0) {
    const advice = cover ? 'it has no transition or operation' : 'add a goal, or use --cover transitions';
    throw new Refusal(`${path}:1:1: There is nothing to test in this model: ${advice}.`);
  }
  deliver(model, result, options);
  const outcomes = result.suite.goals.map(outcomeOf);
  return EXIT[
    (['negative', 'undecided'] as const).find((outcome) => outcomes.includes(outcome)) ?? 'positive'
  ];
}

function rejectUnknownGoal(path: string, model: Model, name: string): void {
  const names = declaredNames(model);
  if (names.includes(name)) return;
  const guess = nearest(name, names);
  const advice = guess ? `Did you mean ${quoted(guess)}?` : `It has ${listOf(names.map(quoted)) || 'none'}.`;
  throw new Refusal(`${path}:1:1: This model has no goal ${quoted(name)}. ${advice}`);
}

function deliver(model: Model, result: GenerateResult, { format, out, json }: GenerateOptions): void {
  const { suite } = result;
  if (out !== undefined) writeFiles(FORMATS[format ?? 'json'].files(model, suite), out).forEach(printMessage);
  if (json) return printResult(suiteAsJson(suite));
  if (!format || out !== undefined) return printResult(printable(describeResult(result)));
  const [tests, ...others] = FORMATS[format].files(model, suite);
  printResult(tests.text.trimEnd());
  if (others.length > 0) {
    printMessage(
      `These tests need ${listOf(others.map((file) => file.path))}. --out FOLDER writes all of them.`,
    );
  }
}
