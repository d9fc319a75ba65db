import { variablesIn } from '../../model/expr.ts';
import type { Mutant } from '../../model/faults.ts';
import type { Clause, Model } from '../../model/model.ts';
import { isDerived } from '../../model/queries.ts';
import { machineNamed } from '../checker/behaviour.ts';
import { checkConstraints } from '../checker/constraints.ts';
import { type Context, type Item, itemsOf } from '../checker/context.ts';
import { type DeclarationOf, joinPath } from '../syntax/tree.ts';
import type { Change } from './change.ts';
import { DeclarationChanges, describeArrow } from './declarations.ts';
import { Patcher, type Recheck, scratchOf } from './patcher.ts';

/** A declaration, or a transition, with the changes that can be made to it. */
interface Site {
  name: string;
  requirements: string[];
  changes: Change[];
  recheck: Recheck;
}

export const MOST_MUTANTS = 200_000;

/** Rules and constraints, in all the patches that are held. A change to a definition puts in a whole model. */
const MOST_PARTS_HELD = 200_000;

/**
 * Every mutant that the checker accepts, in the order of the text. `context` is the one that gave the model. The model's
 * clocks grow to hold the longest deadline of any mutant, as they do for a declared fault. There are none past `MOST_MUTANTS`.
 * `poll` is called only where listing them takes long.
 */
export function mutantsOf(
  model: Model,
  context: Context,
  poll = (): void => {},
  mostParts = MOST_PARTS_HELD,
): Mutant[] | undefined {
  const patcher = new Patcher(model, context);
  const sites = [
    ...itemsOf(context, 'machine').flatMap((item) => sitesInMachine(context, patcher, item)),
    ...itemsOf(context, 'operation').map((item) => siteOfOperation(context, patcher, item)),
    ...sitesOfConstraints(context, patcher),
    ...sitesOfDefines(context, patcher),
  ];
  if (sites.reduce((sum, { changes }) => sum + changes.length, 0) > MOST_MUTANTS) return undefined;
  const uses = new Map<string, number>();
  const distinct = (name: string): string => {
    const count = (uses.get(name) ?? 0) + 1;
    uses.set(name, count);
    return count === 1 ? name : `${name} (${count})`;
  };
  const mutants: Mutant[] = [];
  let parts = 0;
  for (const { name, requirements, changes, recheck } of sites) {
    for (const change of changes) {
      const patch = patcher.patchFor(change, recheck);
      if (!patch) continue;
      const { kind, text, span } = change;
      const label = { name: distinct(`${name}: ${text}`), kind, requirements, span };
      parts += patch.added.rules.length + patch.added.constraints.length;
      if (parts > mostParts) poll();
      mutants.push(Object.assign(parts > mostParts ? patcher.onDemand(change, recheck) : patch, label));
    }
  }
  return mutants.sort((a, b) => a.span.file.localeCompare(b.span.file) || a.span.line - b.span.line);
}

function changesIn(context: Context, { scope }: Item): DeclarationChanges {
  return new DeclarationChanges({ context: scratchOf(context), scope });
}

/** The parts of a component share its text, so a change for which everything is checked again shows in them all. */
function isFirstOfItsText(context: Context, item: Item): boolean {
  return context.items.find(({ syntax }) => syntax === item.syntax) === item;
}

function sitesInMachine(context: Context, patcher: Patcher, item: Item<DeclarationOf<'machine'>>): Site[] {
  const { syntax, scope } = item;
  const name = scope.prefix + syntax.name.text;
  const machine = machineNamed(context, name);
  const changes = changesIn(context, item);
  const perTransition = changes.ofTransitions(syntax, context.charts[machine]);
  const ofTransitions = syntax.transitions.map((transition, index): Site => ({
    name: `${name}${transition.label ? '.' : ' '}${describeArrow(transition)}`,
    requirements: transition.requirements,
    changes: perTransition[index],
    recheck: patcher.forTransition(item, transition, machine, index),
  }));
  const ofStates: Site = {
    name: syntax.name.text,
    requirements: syntax.requirements,
    changes: isFirstOfItsText(context, item) ? changes.ofStates(syntax) : [],
    recheck: patcher.forEverything(),
  };
  return [ofStates, ...ofTransitions];
}

function siteOfOperation(context: Context, patcher: Patcher, item: Item<DeclarationOf<'operation'>>): Site {
  const { syntax, scope } = item;
  return {
    name: scope.prefix + syntax.name.text,
    requirements: syntax.requirements,
    changes: changesIn(context, item).ofOperation(syntax),
    recheck: patcher.forOperation(item),
  };
}

/** A constraint that settles no variable only says what a test may do, and a system cannot get that wrong. */
function sitesOfConstraints(context: Context, patcher: Patcher): Site[] {
  const settlesSomething = (clauses: readonly Clause[]): boolean =>
    [...variablesIn(clauses.map(({ expr }) => expr))].some((id) => isDerived(context.variables[id]));
  let count = 0;
  return context.items.flatMap((item): Site[] => {
    const { syntax, scope } = item;
    if (syntax.kind !== 'constraint' && syntax.kind !== 'when') return [];
    const clauses = checkConstraints({ context: scratchOf(context), scope }, syntax);
    const positions = clauses.map(() => count++);
    if (!settlesSomething(clauses)) return [];
    const label = syntax.kind === 'constraint' && syntax.label && joinPath(syntax.label).text;
    return [
      {
        name: scope.prefix + (label || `constraint on line ${syntax.span.line}`),
        requirements: syntax.requirements,
        changes: changesIn(context, item).ofConstraints(syntax),
        recheck: patcher.forConstraints(item, positions),
      },
    ];
  });
}

function sitesOfDefines(context: Context, patcher: Patcher): Site[] {
  return itemsOf(context, 'definition')
    .filter((item) => item.syntax.keyword === 'define' && isFirstOfItsText(context, item))
    .map((item) => ({
      name: item.syntax.name.text,
      requirements: item.syntax.requirements,
      changes: changesIn(context, item).ofDefine(item.syntax),
      recheck: patcher.forEverything(),
    }));
}
