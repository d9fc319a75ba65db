import type { Field } from '../../encoding/field.ts';
import type { StateSets } from '../../encoding/state-sets.ts';
import type { Codes } from '../../model/types.ts';
import { type Predicate, TRUE } from '../../solvers/logic.ts';

/**
 * Widens one observation into a condition that a test can check variable by variable. It mentions as few
 * variables as it can, and lets none of the forbidden observations in.
 */
export function widenObservation(
  sets: StateSets,
  fields: readonly Field[],
  codes: readonly number[],
  forbidden: Predicate,
): { seen: Predicate; pieces: (Codes | undefined)[] } {
  const { logic } = sets;
  // For each field, the observed values of those after it.
  const later = fields.map(() => TRUE);
  for (let i = fields.length - 1; i > 0; i--) {
    later[i - 1] = logic.and(later[i], sets.having([fields[i]], [codes[i]]));
  }

  let seen = TRUE;
  const pieces = fields.map((field, i) => {
    const excluded = sets.projected(logic.and(logic.and(forbidden, seen), later[i]), field);
    if (logic.isEmpty(excluded)) return undefined;
    const piece = sets.pieceAround(sets.minus(sets.among(field, field), excluded), field, codes[i]);
    seen = logic.and(seen, sets.among(field, piece));
    return piece;
  });
  return { seen, pieces };
}
