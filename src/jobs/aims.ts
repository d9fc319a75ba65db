import { Encoding } from '../encoding/encoding.ts';
import type { Coverage } from '../engines/coverage/aim.ts';
import { boundaryAims, conditionAims } from '../engines/coverage/conditions.ts';
import { deadlineAims } from '../engines/coverage/deadlines.ts';
import { partitionAims } from '../engines/coverage/partitions.ts';
import { refusalAims } from '../engines/coverage/refusals.ts';
import { requirementAims } from '../engines/coverage/requirements.ts';
import { stateAims } from '../engines/coverage/states.ts';
import { pairCoverage, transitionAims } from '../engines/coverage/transitions.ts';
import { type Trials, withTrials } from '../engines/coverage/trials.ts';
import { partition } from '../engines/partitions/partitions.ts';
import type { Model, Rule } from '../model/model.ts';
import type { Poll } from '../solvers/limit.ts';
import type { Criterion } from '../suites/criteria.ts';

/** `cutOff` are the rules with more cases than were made. */
type Listing = (model: Model, lowered: Model, poll: Poll) => Coverage & { cutOff?: Rule[] };

function inLowered(aimsOf: (lowered: Model) => Coverage['aims']): Listing {
  return (_, lowered) => ({ model: lowered, aims: aimsOf(lowered) });
}

function inTrials(aimsOf: (trials: Trials) => Coverage['aims'], stopsShort = false): Listing {
  return (model) => {
    const trials = withTrials(model);
    return { model: trials.model, aims: aimsOf(trials), refusals: trials.refusals, stopsShort };
  };
}

/** The criteria whose goals are single steps or states. */
export const AIMS: Partial<Record<Criterion, Listing>> = {
  states: inLowered(stateAims),
  transitions: inLowered(transitionAims),
  requirements: inLowered(requirementAims),
  pairs: (_, lowered) => pairCoverage(lowered),
  deadlines: inTrials(deadlineAims, true),
  mcdc: inTrials(conditionAims),
  boundaries: inTrials(boundaryAims),
  refusals: inTrials(refusalAims),
  partitions(model, _, poll) {
    const { partitions, cutOff } = partition(new Encoding(model, poll), poll);
    return { model, aims: partitionAims(model, partitions), cutOff };
  },
};
