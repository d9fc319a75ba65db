import { Encoding } from '../encoding/encoding.ts';
import { lower } from '../encoding/lower.ts';
import type { Monitor } from '../engines/answer.ts';
import { explainNoStart } from '../engines/goals/impossible.ts';
import { Solver } from '../engines/goals/solve.ts';
import { Explorer } from '../engines/qualitative/explorer.ts';
import type { Explanation } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { lastLimitMetBy, type Poll } from '../solvers/limit.ts';

/** A permitted call without an outcome, if one is found. */
export function stuckCallIn(model: Model, poll: Poll): Solver['flaw'] {
  const monitor: Monitor = { poll, reachDepth: () => {} };
  const reviewer = new Solver(lower(model), [], monitor);
  reviewer.run();
  return reviewer.flaw;
}

/** Why there is no first state, if there is none. */
export function lackOfStart(encoding: Encoding, poll: Poll): Explanation | undefined {
  const explorer = new Explorer(encoding.model, poll, encoding);
  return explorer.first(0).length > 0 ? undefined : explainNoStart(encoding, poll).reason;
}

/** An error in the model itself, which would be blamed on its rivals. Without a first state, nothing tells them from it. */
export function flawIn(model: Model, poll: Poll): Solver['flaw'] {
  let lack: Explanation | undefined;
  lastLimitMetBy(() => (lack = lackOfStart(new Encoding(lower(model, false), poll), poll)));
  if (!lack) return stuckCallIn(model, poll);
  const { span } = lack.causes[0] ?? model.variables[0];
  return { diagnostic: { code: 'no-start', severity: 'error', span, message: lack.text }, trace: [] };
}
