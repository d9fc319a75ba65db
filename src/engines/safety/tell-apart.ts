import { lower } from '../../encoding/lower.ts';
import type { Model } from '../../model/model.ts';
import { areFewer } from '../../model/types.ts';
import type { Monitor, Reading } from '../answer.ts';
import { examinerOf } from '../faults/examiner.ts';
import { type Branch, type Telling, untold } from '../faults/telling.ts';
import { tolerating } from './attempts.ts';
import type { Drive } from './drive.ts';

const RESULTS_DIFFER =
  'Permitted calls do not tell a system without it from the correct one, and beside results no others are tried.';

const ONLY_PASSES = 'A test may confirm the correct system, but none was found that one without it can fail.';

export interface Told extends Telling {
  /** The lowered model that the branches are of. */
  model: Model;
  branches: (Branch & Pick<Drive, 'mayBeRefused'>)[];
}

/** Tells a weakened model from the correct one as a fault. Calls that are not permitted are tried only if no others will do. */
export function tellApart(correct: Model, weakened: Model, monitor: Monitor): Told {
  const by = (model: Model, mayRefuse: (action: number) => boolean): Told => {
    const found = examinerOf(model, monitor).tell({ ...weakened, goals: [] }, 'quick');
    const telling = mayNeverFail(model, found) ? untold(ONLY_PASSES) : found;
    const branches = telling.branches.map((branch) => ({
      ...branch,
      mayBeRefused: branch.trace.map(({ call }) => call !== undefined && mayRefuse(call.action)),
    }));
    return { ...telling, model: lower(model), branches };
  };
  const isGuarded = (action: number): boolean =>
    correct.actions[action].kind !== 'tick' &&
    !correct.rules.some((rule) => rule.action === action && rule.guards.length === 0);

  const permitted = by(correct, () => false);
  if (permitted.discrimination !== 'none' || ![...correct.actions.keys()].some(isGuarded)) return permitted;
  // A call that is refused has no results, so a test could not tell by them.
  const hasResults = correct.variables.some(({ result }) => result);
  if (hasResults) return { ...untold(RESULTS_DIFFER), model: permitted.model, branches: [] };
  return by(tolerating(correct).model, isGuarded);
}

/** A possible test for a fault may just hope for an output that only the correct model gives. With quantities, every test waits so. */
function mayNeverFail({ timing, variables }: Model, { discrimination, branches }: Telling): boolean {
  if (discrimination !== 'possible' || timing === 'real-time') return false;
  const isHopedFor = ({ variable, wanted, allowed }: Reading): boolean =>
    variables[variable].role === 'output' && areFewer(wanted, allowed);
  return branches.length === 1 && branches[0].steps.some(({ readings }) => readings.some(isHopedFor));
}
