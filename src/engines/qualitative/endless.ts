import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Model } from '../../model/model.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { TRUE } from '../../solvers/logic.ts';
import { type Flaw, runTo } from '../goals/flaw.ts';
import { Replayer, type TraceStep } from '../replay.ts';
import type { Dynamics } from './dynamics.ts';

/** From the steps that repeat. */
export function explainEndlessChain({ rules }: Model, loop: readonly TraceStep[]): Diagnostic {
  const involved = [...new Set(loop.flatMap((step) => step.rules))].map((position) => rules[position]);
  const names = listOf(involved.map(({ name }) => quoted(name)));
  const message = `${names} can fire for ever without any time passing.`;
  return { code: 'endless-chain', severity: 'error', span: involved[0].span, message };
}

/** A reachable chain of transitions that need never end, with one round of it. */
export function findEndlessChain(dynamics: Dynamics): Flaw | undefined {
  const { arena, space, timeline } = dynamics;
  const { logic, sets, encoding } = space;
  const { fire } = timeline.happenings;
  const firing = [space.calls[fire]];
  let endless = logic.and(space.states, dynamics.isUrgent);
  for (let more = TRUE; more !== endless; endless = logic.and(endless, dynamics.before(endless, firing))) {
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
    state = sets.choose(logic.and(dynamics.after(sets.having(fields, state), firing), endless), fields);
  }
  const round = seen.length - seen.indexOf(steps.at(-1)!.state.join());
  return {
    steps,
    diagnostic: explainEndlessChain(encoding.model, new Replayer(encoding).replay(steps).slice(-round)),
  };
}
