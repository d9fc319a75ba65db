import type { Presentation } from '../jobs/assemble.ts';
import { describeProgress } from '../jobs/control.ts';
import { generate } from '../jobs/generate.ts';
import { declaredNames, type Selection } from '../jobs/questions.ts';
import { reviewTablesOf } from '../jobs/review.ts';
import { appliesTo, CRITERIA } from '../suites/criteria.ts';
import { outcomeOf } from '../suites/suite.ts';
import { checkDelivery, deliver, type Delivery } from './deliver.ts';
import { exitStatusOf, Refusal } from './failure.ts';
import { describeResult } from './report.ts';
import { openModel, rejectUnknown } from './open-model.ts';
import { showProgress } from './terminal.ts';

export interface GenerateOptions extends Omit<Selection, 'goals'>, Presentation, Delivery {
  goal?: string[];
  timeout: number;
}

export async function generateCommand(path: string, options: GenerateOptions): Promise<number> {
  const { goal: goals, cover, count, seed, values, abstract, timeout } = options;
  checkDelivery(options);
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
  deliver(model, result.suite, () => describeResult(model, result, quote), options);
  return exitStatusOf(result.suite.goals.map(outcomeOf));
}
