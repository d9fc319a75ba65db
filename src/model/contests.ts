import { changesSomething } from './deadlines.ts';
import { allOf, fails } from './expr.ts';
import type { Clause, Model, Rule } from './model.ts';

/** The same for the rules of a machine of which one step can take only one. */
export function contestOf({ action, transition }: Rule): string {
  return `${transition!.machine} ${action} ${transition!.source}`;
}

/** The guard of a rule that lets another of its contest go first. */
export function yieldingTo(model: Pick<Model, 'variables'>, superior: Rule): Clause {
  const { name, action, guards, span } = superior;
  const conditions = guards.slice(1).map(({ expr }) => expr);
  if (action === null) conditions.push(changesSomething(model, superior));
  return { expr: fails(allOf(conditions)), text: `${name} does not go first`, span };
}
