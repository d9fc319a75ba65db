import { describeProgress } from '../jobs/control.ts';
import { generate } from '../jobs/generate.ts';
import { mutate } from '../jobs/mutate.ts';
import type { Scoring } from '../jobs/mutation-result.ts';
import type { Shard } from '../jobs/shard.ts';
import { importsOf } from '../language/bundle.ts';
import { describePlace } from '../model/diagnostic.ts';
import { countOf } from '../model/wording.ts';
import { appliesTo, type Criterion, type Layout } from '../suites/criteria.ts';
import { paragraphs } from '../suites/export/file.ts';
import {
  describeMisfit,
  describeScore,
  notesOnScore,
  obstacleToMutation,
  OUTCOMES,
  STATUS_WORDS,
  STATUSES,
} from '../suites/mutation.ts';
import type { Suite } from '../suites/suite.ts';
import { checkDelivery, deliver, type Delivery } from './deliver.ts';
import { exitStatusOf, Refusal } from './failure.ts';
import { type OpenModel, openModel } from './open-model.ts';
import { MARKS } from './report.ts';
import { analyseFile, readModelFile, readText } from './sources.ts';
import { suiteIn } from './stored-suite.ts';

export interface MutateChoices {
  suite?: string;
  cover?: Criterion;
  tests?: Layout;
  extend?: boolean;
  shard?: Shard;
  timeout: number;
}

export type MutateOptions = MutateChoices & Delivery;

/** Of each status. */
const MOST_LISTED = 40;

export async function mutateCommand(path: string, options: MutateOptions): Promise<number> {
  checkDelivery(options);
  const opened = await openModel(path, options.timeout);
  const { scoring, canExtend } = await mutateFor(opened, options);
  deliver(opened.model, scoring.suite, () => describe(scoring, canExtend), options);
  const statuses = new Set(scoring.suite.mutation.mutants.map(({ status }) => status));
  return exitStatusOf([
    statuses.has('survives') ? 'negative' : statuses.has('undecided') ? 'undecided' : 'positive',
  ]);
}

export async function mutateFor(
  opened: OpenModel,
  options: MutateChoices,
): Promise<{ scoring: Scoring; canExtend: boolean }> {
  const { shard, extend, timeout } = options;
  const { path, voice, model } = opened;
  const obstacle = obstacleToMutation(model);
  if (obstacle) throw new Refusal(`${path}:1:1: ${obstacle}`);
  const suite =
    options.suite === undefined
      ? generatedSuite(opened, options)
      : suiteIn({ path: options.suite, text: readText(options.suite) });

  const file = await readModelFile(path);
  const source = { ...file.source, imports: importsOf(analyseFile(file)) };
  const result = mutate({ source, suite, shard, timeoutSeconds: timeout }, (progress) =>
    voice.progress(describeProgress(progress)),
  );
  opened.report({ warnings: [], flaw: result.flaw });
  const scoring = extend ? result.extended : result.scored;
  const { mutants, misfits } = scoring.suite.mutation;
  if (mutants.length === 0 && !shard) {
    throw new Refusal(
      `${path}:1:1: There is nothing to mutate: no transition, operation or constraint on an output.`,
    );
  }
  misfits.forEach((misfit) => voice.warn(describeMisfit(misfit)));
  return { scoring, canExtend: !extend && result.extended.suite.mutation.added! > 0 };
}

function generatedSuite(
  { path, voice, model, report }: OpenModel,
  { cover, tests, timeout }: MutateChoices,
): Suite {
  if (cover && !appliesTo(model, cover)) {
    throw new Refusal(`${path}:1:1: --cover ${cover} does not apply to this model.`);
  }
  const result = generate({ model, cover, tests, timeoutSeconds: timeout }, (progress) =>
    voice.progress(describeProgress(progress)),
  );
  report(result);
  if (result.isTimedOut) voice.warn('The time ran out while the suite was made, so it may lack tests.');
  return result.suite;
}

function describe({ suite: { mutation }, spans }: Scoring, canExtend: boolean): string {
  const { mutants } = mutation;
  const lists = STATUSES.filter((status) => OUTCOMES[status] !== 'positive').map((status) => {
    const own = [...mutants.keys()].filter((i) => mutants[i].status === status);
    const lines = own.slice(0, MOST_LISTED).flatMap((i) => {
      const { name, reason } = mutants[i];
      const heading = `${MARKS[OUTCOMES[status]]} ${describePlace(spans[i])}: ${name}: ${STATUS_WORDS[status]}`;
      return reason && status !== 'equivalent' ? [heading, `    ${reason}`] : [heading];
    });
    const rest = own.length - MOST_LISTED;
    return rest > 0 ? [...lines, `  --json gives ${countOf(rest, 'more', 'more')} like these.`] : lines;
  });
  const advice = canExtend ? ['--extend adds tests for those that are not caught.'] : [];
  return paragraphs([...lists, [`${describeScore(mutation)}.`, ...notesOnScore(mutation), ...advice]]).join(
    '\n',
  );
}
