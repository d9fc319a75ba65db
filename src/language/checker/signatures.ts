import { constant, plus, variable } from '../../model/expr.ts';
import type { Action, Slot } from '../../model/model.ts';
import { isHandle } from '../../model/queries.ts';
import { plainestCode, type ScalarType } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import type { Parameter } from '../syntax/tree.ts';
import { Context } from './context.ts';
import type { Env } from './env.ts';
import { counterOf } from './handles.ts';
import { type Definition, type EntityOf, Scope, type Signature } from './scope.ts';
import { intoSlots } from './slots.ts';
import { type Quantity, scalar, type Scalar, type Typed, withLeaves } from './typed.ts';
import { checkType } from './types.ts';

interface Heading {
  parameters: readonly Parameter[];
  results?: readonly Parameter[];
  requirements?: string[];
}

export function declareAction(
  context: Context,
  scope: Scope,
  definition: Definition & { sort: Action['kind'] | 'fault' },
  heading: Heading = { parameters: [] },
): () => Signature {
  const { name, sort, source } = definition;
  const index = context.actions.length;
  const signature = context.lazy(definition, () => checkSignature({ context, scope }, index, heading));
  context.declare(scope, 'call', { ...definition, kind: 'action', index, signature });
  context.actions.push({
    name: scope.prefix + name.text,
    ...(sort === 'fault' ? { kind: 'event', injects: true } : { kind: sort }),
    requirements: sort === 'event' ? heading.requirements : undefined,
    parameters: [],
    records: [],
    span: source,
  });
  return signature;
}

function checkSignature(env: Env, action: number, heading: Heading): Signature {
  const slots = env.context.actions[action].parameters;
  const names = new Scope();
  const declare = ({ name, span }: Parameter, sort: string, value: Typed): EntityOf<'local'> => {
    const local = { kind: 'local', name, sort, source: span, value } as const;
    env.context.declare(names, 'value', local);
    return local;
  };
  const addSlot = (slot: Slot): Typed => {
    if (slot.type.kind === 'quantity') throw problem('type', slot.span, 'A parameter cannot be a quantity.');
    return scalar(slot.type, { kind: 'argument', index: slots.push(slot) - 1 });
  };
  const parameters = heading.parameters.map((parameter) =>
    declare(
      parameter,
      'parameter',
      intoSlots(parameter.name, checkType(env, parameter.type), slots.length, addSlot),
    ),
  );
  const issued: ScalarType[] = [];
  const results = (heading.results ?? []).map((result) => {
    const { name, span, isFresh = false } = result;
    const stored = declareResult(env, action, result);
    let value = withLeaves(stored, (leaf) => scalar(leaf.type, variable(idOf(leaf), true)));
    if (isFresh) {
      if (stored.kind !== 'scalar' || !isHandle(stored.type)) {
        throw problem(
          'type',
          name.span,
          'Only a handle can be fresh. Declare one as in type Id = handle(3).',
        );
      }
      const earlier = issued.filter((type) => type === stored.type).length;
      issued.push(stored.type);
      value = scalar(stored.type, plus(variable(counterOf(env.context, stored.type, span)), earlier));
    }
    return { local: declare(result, 'result', value), stored, isFresh };
  });
  return { slots, parameters, results };
}

/** A result is an output of its call alone. A fresh handle is none: a test keeps it, and cannot expect it. */
function declareResult(env: Env, action: number, { name, type, isFresh = false }: Parameter): Typed {
  const { variables, actions, root } = env.context;
  if (root.own('value', name.text)?.sort === 'output') {
    const message = `A test expects results and outputs by name, and ${quoted(name.text)} is an output too.`;
    throw problem('duplicate', name.span, message);
  }
  const prefix = `${actions[action].name}.`;
  return intoSlots({ ...name, text: prefix + name.text }, checkType(env, type), variables.length, (slot) => {
    if (slot.type.kind === 'quantity') throw problem('type', slot.span, 'A result cannot be a quantity.');
    const result = {
      action,
      name: slot.name.slice(prefix.length),
      base: slot.base.slice(prefix.length),
      isFresh,
    };
    const role = isFresh ? 'bookkeeping' : 'output';
    return scalar(slot.type, variable(variables.push({ ...slot, role, stored: true, result }) - 1));
  });
}

/** Of a leaf that is a plain variable. */
export function idOf(leaf: Scalar | Quantity): number {
  return ((leaf.kind === 'scalar' ? leaf.expr : leaf.term) as { id: number }).id;
}

/** Every other call wipes a result. This needs all calls declared. */
export function forgetResults(context: Context): void {
  const { variables, actions } = context;
  variables.forEach(({ result, type, span }, id) => {
    if (!result) return;
    context.spend(span, actions.length);
    for (const { records } of actions.filter((_, action) => action !== result.action)) {
      records.push({ variable: id, value: constant(plainestCode(type)) });
    }
  });
}

/** With `results`, those can be named too. */
export function withParameters(env: Env, action: EntityOf<'action'>, results = false): Env {
  const scope = new Scope(env.scope);
  const signature = action.signature();
  for (const parameter of signature.parameters) scope.add('value', parameter);
  for (const { local } of results ? signature.results : []) scope.add('value', local);
  return { ...env, scope };
}
