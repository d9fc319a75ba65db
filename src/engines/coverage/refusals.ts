import { isWithin } from '../../model/diagnostic.ts';
import { allOf, constant, equality, fails, variable, variablesIn } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Clause, Model, Rule } from '../../model/model.ts';
import { quoted } from '../../model/wording.ts';
import { type Aim, aimAbout } from './aim.ts';
import type { Trials } from './trials.ts';

/** One aim for each `else` of an operation, and for each event in each state that may have no transition for it. */
export function refusalAims(trials: Trials): Aim[] {
  const { source, model } = trials;
  const answers = source.rules.flatMap(({ name, refusals = [] }, rule) =>
    refusals.map(({ expr, text }, i) => {
      const condition = allOf([...refusals.slice(0, i).map((earlier) => earlier.expr), fails(expr)]);
      return aimAbout(model, rule, `${name} refused unless ${quoted(text)}`, {
        steps: [{ rule, condition }],
      });
    }),
  );
  const transitions = source.rules.filter(({ action, transition }) => transition && action !== null);
  const alike = groupBy(transitions, ({ action, transition }) => `${transition!.machine} ${action}`);
  return [...answers, ...alike.flatMap((rules) => ignoringAims(trials, rules))];
}

/** The rules are those of one machine for one event. */
function ignoringAims({ source, sideRulesOf }: Trials, rules: readonly Rule[]): Aim[] {
  const [{ action, transition }] = rules;
  const [, refusal] = sideRulesOf(action!);
  if (refusal === undefined) return [];
  const { machine } = transition!;
  const { name: machineName, variable: id, states = [] } = source.machines[machine];
  const sure = new Set(
    rules.filter((rule) => isUnconditional(source, rule)).map((rule) => rule.transition!.source),
  );
  const event = source.actions[action!];
  return states
    .filter(({ name, isGroup }) => !isGroup && !sure.has(name))
    .map(({ name, span, codes }) => ({
      name: `${machineName} in ${name} refuses ${event.name}`,
      requirements: event.requirements ?? [],
      span,
      subject: { machine, state: name },
      steps: [{ rule: refusal, condition: equality(variable(id), constant(codes[0])) }],
    }));
}

/** Whatever a group remembers, and whichever arrow goes first, some transition is taken. */
function isUnconditional({ variables }: Model, { guards, span }: Rule): boolean {
  const isAboutHistory = ({ expr }: Clause): boolean =>
    [...variablesIn([expr])].some((id) => variables[id].name.startsWith('history('));
  return guards.slice(1).every((guard) => isAboutHistory(guard) || !isWithin(guard.span, span));
}
