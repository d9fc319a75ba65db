import type { Model } from '../../../model/model.ts';
import { idsWithRole } from '../../../model/queries.ts';
import { limitMetBy } from '../../../solvers/limit.ts';
import type { Monitor } from '../../answer.ts';
import type { TraceStep } from '../../replay.ts';
import type { Effort } from '../teller.ts';
import { type Telling, untold } from '../telling.ts';
import { Contest } from './contest.ts';
import { obstacleBetween } from './matching.ts';
import { Search } from './search.ts';
import type { View } from './view.ts';

/** The best test that tells a model with quantities from a rival. Only running out of time is thrown. */
export function tellInRealTime(
  model: Model,
  rival: Model,
  monitor: Monitor,
  effort: Effort = 'thorough',
): Telling {
  const obstacle = obstacleBetween(model, rival);
  if (obstacle) return untold(obstacle);
  const tellBy = (view: View): Telling => {
    let telling: Telling | undefined;
    const limit = limitMetBy(() => {
      telling = new Search(new Contest(model, rival, monitor, view), monitor).telling(effort);
    });
    return telling ? unlessUnseen(model, rival, telling) : untold(limit!.message);
  };
  const byOutputs = tellBy('outputs');
  const isUnbeatable = byOutputs.discrimination === 'definite' && jumpsIn(byOutputs) === 0;
  if (isUnbeatable || idsWithRole(model, 'uncontrolled').length === 0) return byOutputs;

  // Only a test that reads the environment can show that the two react to it alike.
  const byEverything = tellBy('everything');
  const margin = rankOf(byOutputs) - rankOf(byEverything) || jumpsIn(byEverything) - jumpsIn(byOutputs);
  return rankOf(byOutputs) > 0 && margin >= 0 ? byOutputs : byEverything;
}

/** An observation has neither lengths of time nor results in it, so it proves nothing where those may differ. */
function unlessUnseen(model: Model, rival: Model, telling: Telling): Telling {
  if (telling.discrimination !== 'none') return telling;
  const durationsOf = (each: Model): string =>
    [
      ...new Set(
        each.rules.flatMap(({ name, deadlines = [] }) => deadlines.map(({ due }) => `${name} ${due}`)),
      ),
    ]
      .sort()
      .join();
  if (durationsOf(model) !== durationsOf(rival)) {
    return untold('Their readings come in the same order, and beside quantities it is not compared when.');
  }
  const hasResults = model.variables.some(({ result }) => result);
  return hasResults
    ? untold('Their outputs are the same, and beside quantities results are not compared.')
    : telling;
}

function rankOf({ discrimination }: Telling): number {
  return discrimination === 'definite' ? 2 : Number(discrimination === 'strategy');
}

function jumpsIn({ branches }: Telling): number {
  const isJump = ({ moment }: TraceStep): boolean => moment!.cause === 'call' || moment!.cause === 'inputs';
  return Math.max(0, ...branches.map(({ trace }) => trace.filter(isJump).length));
}
