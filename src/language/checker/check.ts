import type { Behaviour, Model } from '../../model/model.ts';
import { wholeOf } from '../../model/queries.ts';
import { Problem } from '../problem.ts';
import type { Declaration, DeclarationOf, ParsedFile } from '../syntax/tree.ts';
import { checkBehaviour } from './behaviour.ts';
import { checkMapping, checkRefinement } from './bindings.ts';
import { initialBookkeeping, together } from './bookkeeping.ts';
import { rejectCircularGuards } from './circular-guards.ts';
import { Context, itemsOf } from './context.ts';
import { declareAll } from './declare.ts';
import type { Env } from './env.ts';
import { checkFault } from './faults.ts';
import { checkUnused } from './functions.ts';
import { checkGoal, checkKeptTest, checkProperty } from './goals.ts';
import { declareInjections, rejectClashingInjections } from './injections.ts';
import { enterParts, findAt } from './lookup.ts';
import { entriesAtStart } from './machines.ts';
import { constantOf } from './operators.ts';
import { valueIn } from './paths.ts';
import { Precedence } from './precedence.ts';
import { checkReadBack } from './read-back.ts';
import type { EntityOf } from './scope.ts';
import { declareAction, forgetResults } from './signatures.ts';
import { leavesOf, typeOf } from './typed.ts';

/** The model means something only if the context ends up with no error. */
export function check(
  name: string,
  files: readonly ParsedFile[],
  declarations: readonly Declaration[],
): { model: Model; context: Context } {
  const context = new Context(files);
  for (const resolve of declareAll(context, declarations)) context.attempt(resolve);
  listMachines(context);
  settleTiming(context);
  context.attempt(() => declareInjections(context));
  context.attempt(() => forgetResults(context));

  function each<Kind extends Declaration['kind'], T>(
    kind: Kind,
    checkOne: (env: Env, syntax: DeclarationOf<Kind>) => T,
  ): T[] {
    return context.attemptEach(itemsOf(context, kind), ({ syntax, scope }) =>
      checkOne({ context, scope }, syntax),
    );
  }

  each('definition', checkDefinition);
  const written = checkBehaviour(context);
  const precedence = new Precedence(context);
  const behaviour = context.attempt(() => precedence.settle(written)) ?? written;
  context.attempt(() => rejectCircularGuards(context, behaviour.rules));
  markStored(context, behaviour);
  const mapped = new Set<string>();
  const mappings = each('map', (env, syntax) => checkMapping(env, syntax, mapped));
  each('layout', mentionPositions);
  each('variables', checkReadBack);
  const purposes = {
    goals: each('goal', checkGoal),
    keptTests: each('test', checkKeptTest),
    properties: each('property', checkProperty),
    faults: each('fault', (env, syntax) =>
      checkFault(env, syntax, { written, settled: behaviour }, precedence),
    ),
    refinements: each('refine', checkRefinement),
  };

  context.attempt(() => rejectClashingInjections(purposes));
  const { timing, variables, actions, machines } = context;
  const initial = [
    ...behaviour.initial,
    ...entriesAtStart(context, behaviour.initial),
    ...initialBookkeeping(context),
  ];
  const tables = behaviour.constraints.flatMap(({ expr }, constraint) => {
    const table = context.tables.get(expr);
    return table ? { ...table, constraint } : [];
  });
  const model = {
    name,
    timing,
    variables,
    actions,
    machines,
    ...behaviour,
    initial,
    ...purposes,
    mappings,
    tables,
  };
  return { model, context };
}

function listMachines(context: Context): void {
  const ids = new Map(context.variables.map(({ name }, id) => [name, id]));
  for (const { syntax, scope } of itemsOf(context, 'machine')) {
    const name = scope.prefix + syntax.name.text;
    const variable = ids.get(name);
    if (variable === undefined) continue;
    context.machineNumbers.set(name, context.machines.push({ name, variable, span: syntax.span }) - 1);
  }
}

function settleTiming(context: Context): void {
  if (context.variables.some(({ type }) => type.kind === 'quantity')) {
    context.timing = 'real-time';
    return;
  }
  const transitions = itemsOf(context, 'machine').flatMap(({ syntax }) => syntax.transitions);
  if (transitions.some(({ after, held }) => after ?? held)) {
    context.timing = 'durations';
    return;
  }
  const free = context.variables.find(({ role }) => role === 'input' || role === 'uncontrolled');
  const unprompted = transitions.find(
    ({ event }) => !event || (event.length === 1 && event[0].text === 'tick'),
  );
  const span = (free ?? unprompted)?.span;
  if (!span) return;
  // It has no declaration, so its name takes up no text.
  const source = { ...span, end: span.start };
  declareAction(context, context.root, { name: { text: 'tick', span: source }, sort: 'tick', source });
}

/** Checks a definition even if nothing uses it. */
function checkDefinition(env: Env, { name, keyword, value }: DeclarationOf<'definition'>): void {
  try {
    const checked = checkUnused(env.context, env.scope.own('value', name.text) as EntityOf<'alias'>);
    const scalars = leavesOf(checked).filter(
      (leaf) => leaf.kind === 'scalar' || leaf.term.kind !== 'landmark',
    );
    if (keyword === 'const') scalars.forEach((leaf) => constantOf(env, value, leaf));
  } catch (error) {
    // A value of several types gets its type where it is used.
    if (!(error instanceof Problem) || error.diagnostic?.code !== 'ambiguous' || value.kind === 'binary') {
      throw error;
    }
  }
}

/** Writing one element or field makes the whole stored. */
function markStored({ variables, charts }: Context, { rules }: Behaviour): void {
  const inStates = charts.flatMap(({ states }) =>
    [...states.values()].flatMap(({ entry, exit }) => [...entry, ...exit]),
  );
  const written = new Set(
    together([...rules, ...inStates]).writes.map((write) => wholeOf(variables[write.variable])),
  );
  for (const variable of variables) variable.stored ||= written.has(wholeOf(variable));
}

/** A position of something that no longer exists is harmless, but the others must follow a rename. */
function mentionPositions(env: Env, { positions }: DeclarationOf<'layout'>): void {
  for (const { path } of positions) {
    const location = enterParts(env, path);
    const entity = findAt(location, 'value');
    const [owner, state] = location.rest;
    if (entity?.kind !== 'variable') continue;
    env.context.mention(owner.span, entity);
    if (state) valueIn(env.context, typeOf(entity.resolve()), state);
  }
}
