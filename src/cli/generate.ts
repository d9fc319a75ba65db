import type { Presentation } from '../jobs/assemble.ts';
import { describeProgress } from '../jobs/control.ts';
import type { TabledResult } from '../jobs/cover-causes.ts';
import { generate } from '../jobs/generate.ts';
import { declaredNames, type Selection } from '../jobs/questions.ts';
import { reviewTablesOf } from '../jobs/review.ts';
import { causeGraphOf, isGraph } from '../model/cause-graph.ts';
import { describePlace } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { standingOf } from '../suites/barriers.ts';
import { appliesTo, CRITERIA, type Criterion, usualLayout } from '../suites/criteria.ts';
import { isPairGoal } from '../suites/decision-table.ts';
import type { Quoter } from '../suites/verdicts.ts';
import { describeDecisionTable } from './decision-table.ts';
import { checkDelivery, deliver, type Delivery } from './deliver.ts';
import { exitStatusOf, Refusal } from './failure.ts';
import { openModel, type OpenModel, rejectUnknown } from './open-model.ts';
import { describeResult } from './report.ts';

export interface GenerateChoices extends Omit<Selection, 'goals' | 'safetyFor'>, Presentation {
  goal?: string[];
  timeout: number;
}

export type GenerateOptions = GenerateChoices & Delivery;

export async function generateCommand(path: string, options: GenerateOptions): Promise<number> {
  checkDelivery(options);
  const opened = await openModel(path, options.timeout);
  const { model, quote } = opened;
  const result = generateFor(opened, options);
  deliver(model, result.suite, () => describeWithTable(model, result, quote), options);
  return exitStatusOf(result.suite.goals.map(standingOf).filter((outcome) => outcome !== 'neutral'));
}

export function generateFor(
  { path, voice, model, report, smv }: OpenModel,
  choices: GenerateChoices,
): TabledResult {
  const { goal: goals, cover, tests, shard, count, seed, values, abstract, timeout } = choices;
  goals?.forEach((name) => rejectUnknown(path, 'goal', name, declaredNames(model)));
  if (cover) rejectUnknown(path, 'criterion', cover, Object.keys(CRITERIA));
  if (cover === 'causes') rejectUnlessGraph(path, model);
  if (cover && !appliesTo(model, cover)) {
    throw new Refusal(
      `${path}:1:1: This model ${misfitOf(model, cover)}, so --cover ${cover} does not apply to it.`,
    );
  }
  if (tests === 'tour' && !usualLayout(model, cover)) {
    const why =
      model.timing === 'real-time'
        ? 'A model with quantities has no tours.'
        : 'A tour needs something to visit, such as --cover transitions.';
    throw new Refusal(`${path}:1:1: ${why}`);
  }
  if (shard && cover === 'causes') {
    throw new Refusal(
      `${path}:1:1: A decision table is made as a whole, so --shard does not apply to --cover causes.`,
    );
  }
  if ((count !== undefined || seed !== undefined) && model.timing !== 'real-time') {
    throw new Refusal(`${path}:1:1: This model has no quantities, so --count and --seed do not apply to it.`);
  }

  const request = {
    model,
    goals,
    cover,
    tests,
    shard,
    count,
    seed,
    abstract,
    values,
    timeoutSeconds: timeout,
  };
  const result = generate(request, (progress) => voice.progress(describeProgress(progress)));
  report(result);
  if (!smv) report({ warnings: reviewTablesOf(model).findings });
  // With more shards than goals, some have nothing to do.
  if (result.suite.goals.length === 0 && (shard?.index ?? 1) === 1) {
    if (result.table) throw new Refusal(`${path}:1:1: There is nothing to test: no cause reaches an effect.`);
    if (cover === 'hazards') {
      throw new Refusal(`${path}:1:1: There is nothing to test: this model has no hazard.`);
    }
    const advice = cover
      ? `it has nothing to cover for ${CRITERIA[cover].label}`
      : smv
        ? 'add a property'
        : `add a goal or a property, or use --cover ${model.timing === 'real-time' ? 'landmarks' : 'transitions'}`;
    throw new Refusal(`${path}:1:1: There is nothing to test in this model: ${advice}.`);
  }
  if (result.suite.goals.length === 0) voice.warn('This shard has no goal.');
  return result;
}

function misfitOf({ timing }: Model, cover: Criterion): string {
  if (timing === 'real-time') return 'has quantities';
  if (appliesTo({ timing: 'real-time' }, cover)) return 'has no quantities';
  return timing === 'durations' ? 'has durations' : 'has no durations';
}

function rejectUnlessGraph(path: string, model: Model): void {
  const reading = causeGraphOf(model);
  if (isGraph(reading)) return;
  const place = reading.causes.length > 0 ? describePlace(reading.causes[0].span) : `${path}:1:1`;
  throw new Refusal(`${place}: ${reading.text} So --cover causes does not apply to it.`);
}

/** The goals that the model declares come before the pairs of a decision table. */
function describeWithTable(model: Model, result: TabledResult, quote: Quoter): string {
  const { suite, table } = result;
  if (!table) return describeResult(model, result, quote);
  const declared = { ...suite, goals: suite.goals.filter((goal) => !isPairGoal(goal)) };
  return [describeResult(model, { ...result, suite: declared }, quote), describeDecisionTable(result, table)]
    .filter(Boolean)
    .join('\n\n');
}
