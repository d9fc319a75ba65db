import type { Explanation } from '../../model/diagnostic.ts';
import type { Step } from '../../model/model.ts';
import { valueOf } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { FALSE } from '../../solvers/logic.ts';
import type { Aim } from './certainty.ts';
import type { Dynamics } from './dynamics.ts';
import { isTestersJump } from './observations.ts';

const DIRECTIONS = ['falling', 'steady', 'rising'];

/** The first step of a run in which the system could have gone another way, and how. */
export function explainDoubt(dynamics: Dynamics, { start }: Aim, steps: readonly Step[]): Explanation {
  const { space, timeline, visible } = dynamics;
  const { logic, sets } = space;
  const { source, quantities } = timeline;
  const like = (ids: number[], { state }: Step): number =>
    sets.having(
      dynamics.fieldsOf(ids),
      ids.map((id) => state[id]),
    );
  for (const [i, step] of steps.entries()) {
    const relations = isTestersJump(timeline, step) ? [space.fixed(step.call!)] : undefined;
    const outcomes =
      i === 0
        ? logic.and(start, like(dynamics.inputs, step))
        : dynamics.after(like(visible, steps[i - 1]), relations);
    const others = sets.minus(outcomes, like(visible, step));
    if (others === FALSE) continue;
    const other = sets.choose(
      others,
      space.encoding.layout.current,
      step.state.map((code) => [code]),
    );
    const id = visible.find((each) => other[each] !== step.state[each])!;
    const place = i === 0 ? 'At the start' : `In step ${i}`;
    const timed = source.rules.find(({ deadlines }) => deadlines?.some(({ clock }) => clock === id));
    if (timed) {
      const text = `${place}, the deadline of ${quoted(timed.name)} may come ${other[id] > step.state[id] ? 'first' : 'later'}.`;
      return { text, causes: [{ text: timed.name, span: timed.span }] };
    }
    const owner = quantities.find(({ direction, rate }) => id === direction || id === rate);
    const { name, span, type } = source.variables[owner?.id ?? id] ?? space.encoding.model.variables[id];
    const instead = owner ? DIRECTIONS[other[id] + 1] : valueOf(type, other[id]);
    return {
      text: `${place}, the model also allows ${quoted(name)} to be ${instead}.`,
      causes: [{ text: name, span }],
    };
  }
  return {
    text: 'The outputs do not show when the next jump is due, or a quantity may come to rest.',
    causes: [],
  };
}
