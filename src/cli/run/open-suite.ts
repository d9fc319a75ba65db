import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isArchive } from '../../formats/importers.ts';
import { describeProgress } from '../../jobs/control.ts';
import { generate } from '../../jobs/generate.ts';
import { declaredNames, type Selection } from '../../jobs/questions.ts';
import { Bench, type Runnable } from '../../jobs/run/bench.ts';
import { quoted } from '../../model/wording.ts';
import { appliesTo, usualLayout } from '../../suites/criteria.ts';
import { misfitIn } from '../../suites/run/fit.ts';
import { isRunResult } from '../../suites/run/result.ts';
import type { Suite } from '../../suites/suite.ts';
import { reasonFor, Refusal } from '../failure.ts';
import { openModel, rejectUnknown } from '../open-model.ts';
import { readText } from '../sources.ts';
import { suiteIn } from '../stored-suite.ts';
import { showProgress } from '../terminal.ts';

export interface SuiteChoice extends Pick<Selection, 'cover' | 'tests' | 'shard'> {
  model?: string;
  goal?: string[];
  timeout: number;
}

export interface OpenSuite {
  bench: Bench;
  suite: Suite;
  runnables: Runnable[];
  /** It was made just now, and some goals are undecided, so it may lack tests. */
  isIncomplete?: boolean;
  /** It has only the tests of the shard that was asked for. */
  isShard?: boolean;
}

/** `path` is a suite's JSON, or a model to generate one from. */
export function openSuite(path: string, choice: SuiteChoice): Promise<OpenSuite> {
  if (isArchive(path)) return generatedSuite(path, choice);
  const text = readText(path);
  if (isRunResult(text)) throw new Refusal(`${path}:1:1: This is the result of a run, and not a suite.`);
  const isSuite = text.trimStart().startsWith('{') && /"generator"\s*:\s*"telltale"/.test(text);
  return isSuite ? storedSuite(path, suiteIn({ path, text }), choice) : generatedSuite(path, choice);
}

async function storedSuite(path: string, suite: Suite, choice: SuiteChoice): Promise<OpenSuite> {
  if (choice.cover || choice.goal) {
    throw new Refusal(`${path}:1:1: This is a suite already, so --cover and --goal do not apply to it.`);
  }
  const modelPath = choice.model ?? modelBeside(path, suite);
  const bench = new Bench((await openModel(modelPath, choice.timeout)).model);
  let misfit: string | undefined;
  try {
    misfit = misfitIn(bench.system, suite);
    if (!misfit) return { bench, suite, runnables: bench.runnablesOf(suite) };
  } catch (error) {
    throw new Refusal(`${path}:1:1: This suite is damaged (${reasonFor(error)}). Generate it again.`);
  }
  throw new Refusal(
    `${path}:1:1: This suite does not fit ${modelPath}: ${misfit}. Generate it again, or name its model with --model.`,
  );
}

function modelBeside(path: string, { model }: Suite): string {
  const names = ['tell', 'smv'].map((extension) => `${basename(model)}.${extension}`);
  const found = names.map((name) => join(dirname(path), name)).find((each) => existsSync(each));
  if (found) return found;
  throw new Refusal(
    `${path}:1:1: There is no ${quoted(names[0])} beside this suite. Name its model with --model.`,
  );
}

async function generatedSuite(path: string, choice: SuiteChoice): Promise<OpenSuite> {
  const { goal: goals, cover, tests, shard, timeout } = choice;
  if (choice.model) throw new Refusal(`${path}:1:1: This is not a suite, so --model does not apply to it.`);
  const { model, report } = await openModel(path, timeout);
  goals?.forEach((name) => rejectUnknown(path, 'goal', name, declaredNames(model)));
  if (cover && !appliesTo(model, cover)) {
    throw new Refusal(`${path}:1:1: --cover ${cover} does not apply to this model.`);
  }
  // One tour cannot be shared out, so each shard makes a tour of its own goals.
  const isByGoal = usualLayout(model, cover) !== undefined;
  const result = generate(
    { model, goals, cover, tests, shard: isByGoal ? shard : undefined, timeoutSeconds: timeout },
    (progress) => showProgress(describeProgress(progress)),
  );
  report(result);
  const [bench, { suite }] = [new Bench(model), result];
  const isIncomplete = suite.goals.some(({ status }) => status === 'undecided');
  return {
    bench,
    suite,
    runnables: bench.runnablesOf(suite),
    isIncomplete,
    isShard: isByGoal && shard !== undefined,
  };
}
