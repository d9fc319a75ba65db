import type { Explanation } from '../../model/diagnostic.ts';
import type { KeptTest } from '../../model/model.ts';
import { idsWhere } from '../../model/queries.ts';
import { plainestCode } from '../../model/types.ts';
import { type Predicate, FALSE } from '../../solvers/logic.ts';
import type { Dynamics } from './dynamics.ts';
import type { Link } from './paths.ts';

/** For each step of a kept test, the states that it describes. This has safe points, and the sets are held. */
export function statesOfKept({ arena, timeline, space }: Dynamics, { steps }: KeptTest): Predicate[] {
  const { logic, sets, encoding } = space;
  const { variables } = timeline.source;
  const ids = idsWhere(timeline.source, ({ role, type }) => role === 'input' && type.kind !== 'quantity');
  const inputs = new Map(ids.map((id) => [id, variables[id].default ?? plainestCode(variables[id].type)]));
  return steps.map(({ given, set, expect }) => {
    for (const { variable, code } of set) inputs.set(variable, code);
    const [assumed, expected] = [arena.where(given), arena.where(expect)];
    return sets.hold(
      logic.and(
        logic.and(assumed, expected),
        sets.having(
          ids.map((id) => encoding.layout.current[id]),
          [...inputs.values()],
        ),
      ),
    );
  });
}

/** A path that does what a kept test says, within the given states, or where the test parts from the model. */
export function pathOfKept(
  dynamics: Dynamics,
  { steps }: KeptTest,
  described: readonly Predicate[],
): Link[] | Explanation {
  const { space, timeline } = dynamics;
  const { logic, sets } = space;
  const { change } = timeline.happenings;
  const callless = [
    ...dynamics.quiet.map(({ action }) => ({ action })),
    ...(change === undefined ? [] : [{ action: change }]),
  ];
  const optionsAt = (i: number): NonNullable<Link['call']>[] => (steps[i].call ? [steps[i].call] : callless);
  const after = (states: Predicate, { action, args }: NonNullable<Link['call']>): Predicate =>
    logic.exists(
      dynamics.after(states, [args ? space.fixed({ action, args }) : space.calls[action]]),
      space.calls[action].args,
    );

  const reached: Predicate[] = [];
  for (const [i, { span }] of steps.entries()) {
    const outcomes =
      i === 0 ? space.initial : sets.union(optionsAt(i).map((call) => after(reached[i - 1], call)));
    reached.push(logic.and(outcomes, described[i]));
    if (reached[i] !== FALSE) continue;
    const place = i === 0 ? 'the start' : `step ${i}`;
    const detail = outcomes === FALSE ? 'it cannot be taken there' : 'the model does not allow those values';
    return { text: `The test parts from the model at ${place}: ${detail}.`, causes: [{ text: place, span }] };
  }

  const path: Link[] = [];
  let states = reached.at(-1)!;
  for (let i = steps.length - 1; i > 0; i--) {
    const call = optionsAt(i).find((option) => logic.intersects(after(reached[i - 1], option), states))!;
    states = logic.and(states, after(reached[i - 1], call));
    path.push({ call, states });
    const relation = call.args
      ? space.fixed({ action: call.action, args: call.args })
      : space.calls[call.action];
    states = logic.andExists(
      reached[i - 1],
      dynamics.before(states, [relation]),
      space.calls[call.action].args,
    );
  }
  return [{ states }, ...path.reverse()];
}
