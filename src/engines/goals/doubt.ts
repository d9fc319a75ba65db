import type { TimedGame } from '../../encoding/durations/game.ts';
import { sourceOf, timelineOf } from '../../encoding/timeline.ts';
import { explainChoice, isChoice } from '../../model/choices.ts';
import type { Explanation } from '../../model/diagnostic.ts';
import { type Expr, nodesOf, variablesIn } from '../../model/expr.ts';
import type { Clause, Model, Rule } from '../../model/model.ts';
import { causeOf } from '../../model/queries.ts';
import { quoted } from '../../model/wording.ts';
import type { Stage } from './task.ts';

/** The variables that can decide whether the stages succeed, the most direct first. */
export function influencesOn(model: Model, stages: readonly Stage[]): number[] {
  const called = new Set([...stages.map(({ call }) => call?.action), timelineOf(model)?.happenings.fire]);
  const rules = model.rules.filter((rule) => rule.action !== null && called.has(rule.action));
  const required = [...new Set(stages.flatMap((stage) => stage.required))];
  const asked = nodesOf(exprsOf(required)).flatMap((node) => (node.kind === 'enabled' ? [node.action] : []));
  const guarded = model.rules.filter(
    ({ action }) => action !== null && (called.has(action) || asked.includes(action)),
  );
  const found = variablesIn(exprsOf([...required, ...guarded.flatMap((rule) => rule.guards)]));

  const links = [
    ...[...model.constraints, ...rules.flatMap((rule) => rule.effects)].map(({ expr }) =>
      variablesIn([expr]),
    ),
    ...model.actions.flatMap(({ records }) =>
      records.map(({ variable, value }) => variablesIn([value]).add(variable)),
    ),
  ];
  for (let size = 0; size < found.size;) {
    size = found.size;
    for (const link of links) if ([...link].some((id) => found.has(id))) link.forEach((id) => found.add(id));
  }
  // What is derived is open mostly because something else is, so it comes last.
  const isSource = (id: number): boolean =>
    model.variables[id].stored || model.variables[id].role === 'uncontrolled';
  return [...found].sort((a, b) => Number(isSource(b)) - Number(isSource(a)));
}

/** Why a variable may have several values in a step. */
export function explainOpen(model: Model, stage: Stage, id: number): Explanation {
  if (isChoice(model.variables[id])) return explainChoice(model, id);
  const { name, role, stored, span } = sourceOf(model).variables[id] ?? model.variables[id];
  const declaration = [{ text: name, span }];
  if (role === 'uncontrolled') return { text: `${quoted(name)} is uncontrolled.`, causes: declaration };
  if (!stored) return { text: `The constraints leave ${quoted(name)} open.`, causes: declaration };
  const isStart = !stage.call || stage.call.action === (model as Partial<TimedGame>).start?.action;
  if (isStart) return { text: `${quoted(name)} is not known at the start.`, causes: declaration };

  const { action } = stage.call!;
  const actions = [action, timelineOf(model)?.happenings.fire];
  const writers = model.rules.filter((rule) => actions.includes(rule.action!) && writes(rule, id));
  const subject = role === 'bookkeeping' ? 'which transition it takes' : quoted(name);
  return {
    text: `${quoted(model.actions[action].name)} leaves ${subject} to the system’s choice.`,
    causes: writers.map((rule) => causeOf({ text: rule.name, span: rule.span })),
  };
}

export function writes(rule: Rule, id: number): boolean {
  return rule.writes.some((write) => write.variable === id);
}

function exprsOf(clauses: readonly Clause[]): Expr[] {
  return clauses.map((clause) => clause.expr);
}
