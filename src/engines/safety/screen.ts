import { Encoding } from '../../encoding/encoding.ts';
import { lower } from '../../encoding/lower.ts';
import { anyOf, compared, constant, equality, type Expr, share, variable } from '../../model/expr.ts';
import type { Model, Variable } from '../../model/model.ts';
import type { ScalarType } from '../../model/types.ts';
import type { Monitor } from '../answer.ts';
import { BUDGETS } from '../faults/teller.ts';
import { arenaFor } from '../goals/arena.ts';
import { hazardTask } from './hazard.ts';
import type { Safeguard } from './safeguards.ts';
import { weakened } from './weaken.ts';

// One search answers for many safeguards: frozen variables pick those that the system lacks.

const BUDGET = { ...BUDGETS.quick, relationNodes: 1 << 21, routeEffort: 60e6 };

/** Up to `most` sets of so many safeguards without which some run reaches the hazard, leaving out what holds a known set. */
export function suspectsAmong(
  model: Model,
  safeguards: readonly Safeguard[],
  wanted: { size: number; most: number; known: readonly Safeguard[][] },
  monitor: Monitor,
): Safeguard[][] {
  const { size, most, known } = wanted;
  const type = { kind: 'range', min: 0, max: safeguards.length - 1 } as const;
  const picks = Array.from({ length: size }, (_, i) => variable(model.variables.length + i));
  const lacking = safeguards.map((_, i) => share(anyOf(picks.map((pick) => equality(pick, constant(i))))));
  const isNew = known
    .filter((set) => set.every((each) => safeguards.includes(each)))
    .map((set): Expr =>
      anyOf(set.map((each) => ({ kind: 'not', operand: lacking[safeguards.indexOf(each)] }))),
    );
  const ascend = picks.slice(1).map((pick, i) => compared('<', picks[i], pick));
  const switches = { types: picks.map(() => type), areFrozen: true, lacking, demands: [...ascend, ...isNew] };
  return settingsThatReach(model, safeguards, switches, most, monitor).map((codes) =>
    codes.map((code) => safeguards[code]),
  );
}

/** Whether some run reaches the hazard if each may come and go at any time. That is quick to tell, as nothing remembers them. */
export function isAnySetSuspect(model: Model, safeguards: readonly Safeguard[], monitor: Monitor): boolean {
  const lacking = safeguards.map((_, i) => variable(model.variables.length + i));
  const types = safeguards.map((): ScalarType => ({ kind: 'bool' }));
  return (
    settingsThatReach(model, safeguards, { types, areFrozen: false, lacking, demands: [] }, 1, monitor)
      .length > 0
  );
}

interface Switches {
  types: ScalarType[];
  areFrozen: boolean;
  /** For each safeguard. */
  lacking: Expr[];
  demands: Expr[];
}

function settingsThatReach(
  model: Model,
  safeguards: readonly Safeguard[],
  { types, areFrozen, lacking, demands }: Switches,
  most: number,
  monitor: Monitor,
): number[][] {
  const { span } = model.goals[0];
  const switches = types.map((type, i): Variable => {
    const name = `lacking(${i})`;
    return { name, base: name, indices: [], type, span, role: 'bookkeeping', stored: areFrozen };
  });
  const switchable = {
    ...model,
    variables: [...model.variables, ...switches],
    initial: [...model.initial, ...demands.map((expr) => ({ expr, text: 'the set is a new one', span }))],
  };
  const lacks = safeguards.map((safeguard, i) => ({ safeguard, when: lacking[i] }));
  const task = hazardTask(lower(weakened(switchable, lacks)));
  const arena = arenaFor(new Encoding(task.model, monitor.poll), BUDGET, monitor);
  const { logic, sets, encoding } = arena.space;
  const fields = switches.map((_, i) => encoding.layout.current[model.variables.length + i]);
  const others = encoding.layout.current.filter((field) => !fields.includes(field));

  return sets.withEffort(BUDGET.routeEffort, () => {
    const [assumed, target] = [arena.where(task.goal.assuming), arena.where(task.target)];
    const reached = arena.layers(assumed).complete();
    const found: number[][] = [];
    let left = logic.andExists(reached, target, sets.variablesOf(others));
    while (found.length < most && !logic.isEmpty(left)) {
      found.push(sets.choose(left, fields));
      left = sets.minus(left, sets.having(fields, found.at(-1)!));
    }
    return found;
  });
}
