import { isInfinite, isStill, pushesOutward } from '../../encoding/qualitative/continuity.ts';
import type { Timeline } from '../../encoding/timeline.ts';
import { millisecondsToDeadline } from '../../model/deadlines.ts';
import type { Explanation } from '../../model/diagnostic.ts';
import { holds } from '../../model/evaluate.ts';
import { type Expr, variable } from '../../model/expr.ts';
import type { Clause } from '../../model/model.ts';
import { causeOf } from '../../model/queries.ts';
import { quotedTexts } from '../../model/wording.ts';
import { explainNoOutcome } from '../goals/flaw.ts';
import { mostStatesOf } from '../room.ts';
import { AFTER, type Explorer, NOW, type Situation } from './explorer.ts';

export type Ending = 'quiescent' | 'cycle' | 'exit' | 'divergent' | 'dead-end' | 'truncated';

/** What happens in a situation if nobody interferes. */
export interface Prospect {
  successors: Situation[];
  ending?: Ending;
  reason?: Explanation;
}

export function isTrueIn({ replayer }: Explorer, { state }: Situation, expr: Expr): boolean {
  return holds(expr, replayer.reference.valuation(state));
}

/** The actions by which the tester or the environment can interfere. In a clocked model that is every call. */
export function jumpsOf({ model, timeline }: Explorer): number[] {
  if (!timeline) return [...model.actions.keys()];
  const { change, environment } = timeline.happenings;
  return [...timeline.source.actions.keys(), change, environment].filter((action) => action !== undefined);
}

/** By each of the actions in turn, until there are more than could be held. */
export function successorsBy(
  explorer: Explorer,
  situation: Situation,
  actions: readonly number[],
  most: number,
): Situation[] {
  const successors: Situation[] = [];
  for (const action of actions) {
    if (successors.length > mostStatesOf(explorer.model)) break;
    for (const successor of explorer.successors(situation, action, most)) successors.push(successor);
  }
  return successors;
}

/** With `waits`, time passes at an equilibrium too, so that somebody can disturb it. */
export function prospectOf(explorer: Explorer, situation: Situation, most: number, waits = false): Prospect {
  const { timeline } = explorer;
  if (!timeline) {
    const successors = successorsBy(explorer, situation, jumpsOf(explorer), most);
    return successors.length > 0
      ? { successors }
      : { successors, ending: 'dead-end', reason: { text: 'No call has an outcome here.', causes: [] } };
  }
  const { quantities, happenings, isUrgent } = timeline;
  const { isPoint, directions } = situation.moment!;
  const fires = isTrueIn(explorer, situation, isUrgent);
  if (isTrueIn(explorer, situation, isInfinite(quantities))) return { successors: [], ending: 'divergent' };
  const isWaiting = isTrueIn(explorer, situation, timeline.isWaiting);
  if (!fires && happenings.wait !== undefined) {
    if (!isWaiting) return { successors: [], ending: 'quiescent' };
    const milliseconds = millisecondsToDeadline(explorer.replayer.reference, situation.state)!;
    return { successors: explorer.successors(situation, happenings.wait, most, [milliseconds]) };
  }
  const isSteady = !isWaiting && directions.every((direction) => direction === 'steady');
  if (!fires && isSteady && !(waits && isPoint)) return { successors: [], ending: 'quiescent' };

  const action = fires ? happenings.fire : isPoint ? happenings.leave : happenings.arrive;
  const successors = explorer.successors(situation, action, most);
  if (successors.length > 0) return { successors };
  if (
    !fires &&
    mayBe(explorer, situation, isPoint ? exitsIn(timeline) : isWaiting ? [] : [isStill(quantities)])
  ) {
    return { successors, ending: isPoint ? 'exit' : 'quiescent' };
  }
  return { successors, ending: 'dead-end', reason: explainDeadEnd(explorer, situation, action) };
}

export function exitsIn({ quantities }: Timeline): Expr[] {
  return quantities.map((quantity) => pushesOutward(quantity, variable(quantity.direction)));
}

function mayBe(explorer: Explorer, situation: Situation, alternatives: Expr[]): boolean {
  const { solver } = explorer;
  return solver.isPossible([
    ...explorer.factsOf(situation),
    solver.at(NOW, solver.encoding.holds({ kind: 'or', operands: alternatives })),
  ]);
}

/** Names a smallest set of constraints without which the step could be taken. */
function explainDeadEnd(explorer: Explorer, situation: Situation, action: number): Explanation {
  const { solver, model, replayer, poll } = explorer;
  const { encoding } = solver;
  const { layout } = encoding;
  if (action === explorer.timeline!.happenings.fire) {
    const call = { action, args: [] };
    const rules = replayer.reference.enabledRules(situation.state, call).map(([first]) => first);
    const { message, span } = explainNoOutcome(encoding, poll, situation.state, call, rules);
    return { text: message, causes: [{ text: rules[0].name, span }] };
  }
  const [[rule]] = encoding.groups[action];
  const unwritten = encoding.ids.stored.filter((id) => !rule.writes.some((write) => write.variable === id));
  const recorded = model.actions[action].records.map((record) => record.variable);
  const facts = [
    ...explorer.factsOf(situation),
    solver.at(NOW, encoding.withinBounds(layout.parameters[action])),
    solver.at(NOW, encoding.allHold(rule.effects, action)),
    solver.at(AFTER, encoding.withinBounds(layout.current)),
    solver.agreeing(
      NOW,
      AFTER,
      unwritten.filter((id) => !recorded.includes(id)).map((id) => layout.current[id]),
    ),
  ];
  const litOf = (clause: Clause): number =>
    rule.guards.includes(clause)
      ? solver.at(NOW, encoding.holds(clause.expr, action))
      : solver.at(AFTER, encoding.holds(clause.expr));
  const conflict = solver.conflictAmong(facts, [...model.constraints, ...rule.guards], litOf) ?? [];
  const causes = [...new Map(conflict.map((clause) => [clause.text, causeOf(clause)])).values()];
  const because =
    causes.length > 0 ? `, because of ${quotedTexts(causes)}` : ': no quantity has a landmark to reach';
  return { text: `No state can follow${because}.`, causes };
}
