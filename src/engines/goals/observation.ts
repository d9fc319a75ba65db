import type { Field } from '../../encoding/field.ts';
import type { StateSets } from '../../encoding/state-sets.ts';
import { type Bdd, FALSE, TRUE } from '../../solvers/bdd/index.ts';

/**
 * Widens one observation into a condition that a test can check variable by variable. It mentions as few
 * variables as it can, and lets none of the forbidden observations in.
 */
export function widenObservation(
  sets: StateSets,
  fields: readonly Field[],
  codes: readonly number[],
  forbidden: Bdd,
): Bdd {
  const { bdd } = sets;
  // For each field, the observed values of those after it.
  const later = fields.map(() => TRUE);
  for (let i = fields.length - 1; i > 0; i--) {
    later[i - 1] = bdd.and(later[i], sets.having([fields[i]], [codes[i]]));
  }

  return fields.reduce((condition, field, i) => {
    const excluded = sets.projected(bdd.and(bdd.and(forbidden, condition), later[i]), field);
    if (excluded === FALSE) return condition;
    const free = sets.minus(sets.among(field, field), excluded);
    return bdd.and(condition, sets.among(field, sets.pieceAround(free, field, codes[i])));
  }, TRUE);
}
