// The tree of a machine's states. Only the innermost ones are values of its variable.

import { allOf, anyOf, constant, equality, type Expr, variable } from '../../model/expr.ts';
import type { EnumType } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { problem, Problem } from '../problem.ts';
import { type DeclarationOf, everyStateList, type Name, type StateList } from '../syntax/tree.ts';
import { bookkeeping, type Change } from './bookkeeping.ts';
import { checkAssignments } from './changes.ts';
import { Context, type ValueDefinition } from './context.ts';
import type { Env } from './env.ts';
import { declareEnum, declareValue, type ValueOrigin } from './types.ts';

export interface ChartState {
  name: Name;
  parent?: ChartState;
  children: ChartState[];
  isInitial: boolean;
  requirements: string[];
  /** The innermost states in it, or itself if it is one. */
  leaves: ChartState[];
  /** For an innermost state. */
  code?: number;
  /** A variable: 0 until the state has been left, and then which of its leaves that was from, counting from 1. */
  memory?: number;
  entry: Change[];
  exit: Change[];
}

export interface Chart {
  machine: number;
  isOrdered: boolean;
  top: ChartState[];
  states: Map<string, ChartState>;
}

function holdsOthers({ body }: StateList): boolean {
  return body !== undefined && body.states.length > 0;
}

export function declareStates(
  context: Context,
  syntax: DeclarationOf<'machine'>,
  origin: ValueOrigin,
): EnumType {
  const lists = everyStateList(syntax);
  const leavesIn = (some: StateList[]): Name[] =>
    some.flatMap((list) => (holdsOthers(list) ? [] : list.names));
  const type = declareEnum(context, leavesIn(lists), origin);
  const values = context.valuesOf.get(type)!;
  for (const { names, body } of lists.filter(holdsOthers)) {
    const inner = leavesIn(everyStateList(body!)).map(({ text }) => values.get(text)!.code);
    declareValue(context, type, {
      name: names[0],
      sort: origin.sort,
      source: origin.source,
      code: inner[0],
      inner,
    });
  }
  return type;
}

/** The machine of a fault may list fewer states than the one that it replaces. The others are then at its top. */
export function checkChart(env: Env, syntax: DeclarationOf<'machine'>, machine: number): Chart {
  const { context } = env;
  const { name: machineName } = context.machines[machine];
  const definitions = statesOfMachine(context, machine);
  const states = new Map<string, ChartState>();

  function add(name: Name, parent?: ChartState, list?: StateList): ChartState[] {
    const { body, initial = false } = list ?? {};
    const definition = definitions.get(name.text);
    const isLeaf = !list || !holdsOthers(list);
    if (!definition || isLeaf === (definition.inner !== undefined)) {
      if (initial || body) context.report(noSuchState(context, machine, name));
      return [];
    }
    if (states.has(name.text)) return [];
    if (name !== definition.name) context.mention(name.span, definition);
    const state: ChartState = {
      name,
      parent,
      children: [],
      isInitial: initial,
      requirements: list?.requirements ?? [],
      leaves: [],
      code: isLeaf ? definition.code : undefined,
      entry: checkAssignments(env, body?.entry ?? []),
      exit: checkAssignments(env, body?.exit ?? []),
    };
    states.set(name.text, state);
    state.children = addAll(body?.states ?? [], state);
    state.leaves = isLeaf ? [state] : state.children.flatMap((child) => child.leaves);
    if (body?.history && isLeaf) {
      context.report(problem('type', body.history.span, `${quoted(name.text)} holds no states to remember.`));
    } else if (body?.history) {
      const type = { kind: 'range', min: 0, max: definition.inner!.length } as const;
      state.memory = bookkeeping(context, {
        name: `history(${machineName}.${name.text})`,
        type,
        span: name.span,
      });
    }
    return [state];
  }

  function addAll(lists: readonly StateList[], parent?: ChartState): ChartState[] {
    return lists.flatMap((list) => list.names.flatMap((name) => add(name, parent, list)));
  }

  const listed = addAll(syntax.states);
  const unlisted = [...definitions.values()].flatMap(({ name }) => add(name));
  return { machine, isOrdered: syntax.isOrdered, top: [...listed, ...unlisted], states };
}

function statesOfMachine(context: Context, machine: number): Map<string, ValueDefinition> {
  return context.valuesOf.get(context.variables[context.machines[machine].variable].type as EnumType)!;
}

function noSuchState(context: Context, machine: number, name: Name): Problem {
  const message = `${quoted(context.machines[machine].name)} has no state ${quoted(name.text)}.`;
  return context.unknown(name, message, statesOfMachine(context, machine).keys());
}

export function stateNamed(context: Context, { machine, states }: Chart, name: Name): ChartState {
  const state = states.get(name.text);
  if (!state) throw noSuchState(context, machine, name);
  context.mention(name.span, statesOfMachine(context, machine).get(name.text)!);
  return state;
}

export function isIn({ machines }: Context, { machine }: Chart, state: ChartState, next = false): Expr {
  return anyOf(
    state.leaves.map(({ code }) => equality(variable(machines[machine].variable, next), constant(code!))),
  );
}

/** The state and those around it, the outermost first. */
export function lineOf(state: ChartState): ChartState[] {
  return state.parent ? [...lineOf(state.parent), state] : [state];
}

/** Where none is marked, any may come first. */
export function initialAmong(states: readonly ChartState[]): ChartState[] {
  const marked = states.filter(({ isInitial }) => isInitial);
  return marked.length > 0 ? marked : [...states];
}

/** The innermost states that entering one can end in, each with the conditions on what is remembered. */
export function landingsIn(
  state: ChartState,
  remembered: (state: ChartState) => Expr,
): { leaf: ChartState; conditions: Expr[] }[] {
  if (state.code !== undefined) return [{ leaf: state, conditions: [] }];
  const usual = initialAmong(state.children).flatMap((child) => landingsIn(child, remembered));
  if (state.memory === undefined) return usual;
  const memory = remembered(state);
  if (memory.kind === 'constant') {
    return memory.value === 0 ? usual : [{ leaf: state.leaves[memory.value - 1], conditions: [] }];
  }
  return state.leaves.map((leaf, i) => {
    const atFirst = usual
      .filter((landing) => landing.leaf === leaf)
      .map(({ conditions }) => allOf([equality(memory, constant(0)), ...conditions]));
    return { leaf, conditions: [anyOf([equality(memory, constant(i + 1)), ...atFirst])] };
  });
}
