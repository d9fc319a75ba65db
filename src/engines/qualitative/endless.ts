import type { Timeline } from '../../encoding/timeline.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Model } from '../../model/model.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { TRUE } from '../../solvers/logic.ts';
import { Arena } from '../goals/arena.ts';
import { type Flaw, runTo } from '../goals/flaw.ts';
import { EFFORT_PER_ROUND } from '../goals/layers.ts';
import { Replayer, type TraceStep } from '../replay.ts';

/** From the steps that repeat. */
export function explainEndlessChain({ rules }: Model, loop: readonly TraceStep[]): Diagnostic {
  const involved = [...new Set(loop.flatMap((step) => step.rules))].map((position) => rules[position]);
  const names = listOf(involved.map(({ name }) => quoted(name)));
  const message = `${names} can fire for ever without any time passing.`;
  return { code: 'endless-chain', severity: 'error', span: involved[0].span, message };
}

/** A reachable chain of transitions that need never end, with one round of it. */
export function findEndlessChain(
  arena: Arena,
  { happenings: { fire }, isUrgent }: Timeline,
): Flaw | undefined {
  const { space } = arena;
  const { logic, sets, encoding } = space;
  const firing = space.calls[fire];
  let endless = logic.and(space.states, sets.of(encoding.holds(isUrgent)));
  for (
    let more = TRUE;
    more !== endless;
    endless = logic.and(endless, space.before(firing, space.storedPart(endless)))
  ) {
    sets.spend(EFFORT_PER_ROUND);
    more = endless;
  }
  const steps = runTo(arena, sets.hold(endless));
  if (!steps) return undefined;

  const fields = encoding.layout.current;
  const seen: string[] = [];
  for (
    let { state } = steps.at(-1)!;
    !seen.includes(state.join());
    steps.push({ call: { action: fire, args: [] }, state })
  ) {
    seen.push(state.join());
    state = sets.choose(logic.and(space.after(firing, sets.having(fields, state)), endless), fields);
  }
  const round = seen.length - seen.indexOf(steps.at(-1)!.state.join());
  return {
    steps,
    diagnostic: explainEndlessChain(encoding.model, new Replayer(encoding).replay(steps).slice(-round)),
  };
}
