import { groupBy } from '../../model/group-by.ts';
import type { MappedArgument, Mapping, Model, Slot, Variable } from '../../model/model.ts';
import { idsWhere, isHandle } from '../../model/queries.ts';
import { BOOL, INT, type ScalarType, type Value } from '../../model/types.ts';
import { answersOf } from '../results.ts';
import { indicesOf, type RecordShape, scalar, type Shape, shapeOf, turnsTo } from './shapes.ts';

export interface Parameter {
  name: string;
  shape: Shape;
}

/** One thing that a test does to the system. Every target language has a method for it. */
export interface Method {
  /** The words of its name. */
  title: string;
  subject: string;
  kind: 'set' | 'read' | 'call';
  parameters: Parameter[];
  returns?: Shape;
  /** For a call: the same, with a field for each result. */
  results?: RecordShape;
  /** The real call, where the model has a `map`. */
  real?: { callee: string[]; args: (Parameter | { literal: Value })[] };
}

export interface Contract {
  inputs: Slot[];
  /** Every variable and result of the model, by name. */
  slots: Map<string, Variable>;
  hasHandles: boolean;
  methods: Method[];
  /** By the name of the variable, without indices. */
  variables: Map<string, Method>;
  /** By the name of an input that is also read. */
  readBacks: Map<string, Method>;
  calls: Map<string, Method>;
}

export interface Signature {
  parameters: Parameter[];
  returns?: Shape;
}

/** What the `map` declarations need of the real system, as a tree of members. */
export interface Receiver {
  signatures: Signature[];
  members: Map<string, Receiver>;
}

export const ABOUT_HANDLES = 'Made by the system. The tests only keep it, compare it and pass it back.';

/** An index into a list, which is an `int` in Java. */
const POSITION: ScalarType = { kind: 'range', min: 0, max: 2 ** 31 - 1 };

export function contractOf(model: Model): Contract {
  const mappingOf = (kind: Mapping['subject']['kind'], name: string): Mapping | undefined =>
    model.mappings.find(({ subject }) => subject.kind === kind && subject.name === name);
  const variables = new Map<string, Method>();
  const readBacks = new Map<string, Method>();
  for (const variable of model.variables) {
    const { base, role, type, readsBack, result } = variable;
    if (role === 'hidden' || role === 'bookkeeping' || result || variables.has(base)) continue;
    const parameters = indicesOf(variable).map(({ over }, i): Parameter => ({
      name: i === 0 ? 'index' : `index${i + 1}`,
      shape: scalar(over ?? POSITION),
    }));
    const kind = role === 'input' ? 'set' : 'read';
    if (kind === 'set') parameters.push({ name: 'value', shape: scalar(type) });
    const method = {
      title: `${kind} ${readsBack ?? base}`,
      subject: base,
      kind,
      parameters,
      returns: kind === 'read' ? scalar(type) : undefined,
    } as const;
    variables.set(base, withMapping(method, mappingOf('variable', base)));
    if (readsBack) readBacks.set(readsBack, variables.get(base)!);
  }
  const calls = new Map(
    model.actions.map(({ name }, action) => [
      name,
      withMapping(callOf(model, action), mappingOf('action', name)),
    ]),
  );
  const everySlot = [...model.variables, ...model.actions.flatMap(({ parameters }) => parameters)];
  const types = everySlot.flatMap((slot) => [
    slot.type,
    ...indicesOf(slot).flatMap(({ over }) => over ?? []),
  ]);
  return {
    inputs: model.variables.filter(({ role }) => role === 'input'),
    slots: new Map(model.variables.map((variable) => [variable.name, variable])),
    hasHandles: types.some(isHandle),
    methods: [...calls.values(), ...variables.values()],
    variables,
    readBacks,
    calls,
  };
}

/** A record is passed field by field, as `map` passes it. */
function callOf(model: Model, action: number): Method {
  const { name, parameters: slots } = model.actions[action];
  const parameters = groupBy(slots, ({ base }) => base).map(([slot]) => ({
    name: slot.base,
    shape: shapeOf([{ turns: indicesOf(slot), type: slot.type }], slot.base),
  }));
  const answers = answersOf(model, action);
  const parts = idsWhere(model, ({ result }) => result?.action === action).map((id) => ({
    turns: turnsTo(model.variables[id]),
    type: model.variables[id].type,
    isOptional: answers && !answers.includes(id),
  }));
  const results = parts.length > 0 ? (shapeOf(parts, `${name} result`) as RecordShape) : undefined;
  return { title: name, subject: name, kind: 'call', parameters, returns: results, results };
}

export function methodGiving({ calls }: Contract, { result }: Variable): Method {
  return [...calls.values()][result!.action];
}

/** The field of what its call returns in which a result is. */
export function fieldOf(contract: Contract, variable: Variable): RecordShape['fields'][number] {
  const [{ field }] = turnsTo(variable);
  return methodGiving(contract, variable).results!.fields.find(({ name }) => name === field)!;
}

export function accessorOf({ variables, readBacks }: Contract, base: string, isSetting: boolean): Method {
  return (isSetting ? undefined : readBacks.get(base)) ?? variables.get(base)!;
}

function withMapping(method: Method, mapping?: Mapping): Method {
  if (!mapping) return method;
  const { parameters } = method;
  function resolve(argument: MappedArgument): Parameter | { literal: Value } {
    switch (argument.kind) {
      case 'literal':
        return { literal: argument.value };
      case 'value':
        return parameters.at(-1)!;
      case 'index':
        return parameters[argument.dimension];
      case 'parameter':
        return parameters.find(({ name }) => name === argument.name)!;
    }
  }
  return { ...method, real: { callee: mapping.callee, args: mapping.args.map(resolve) } };
}

export function receiverOf(methods: readonly Method[]): Receiver {
  const root: Receiver = { signatures: [], members: new Map() };
  for (const { real, returns } of methods) {
    if (!real) continue;
    let receiver = root;
    for (const name of real.callee) {
      if (!receiver.members.has(name)) receiver.members.set(name, { signatures: [], members: new Map() });
      receiver = receiver.members.get(name)!;
    }
    const parameters = real.args.map((argument, i): Parameter => {
      if (!('literal' in argument)) return { ...argument };
      const type =
        typeof argument.literal === 'string' ? undefined : typeof argument.literal === 'number' ? INT : BOOL;
      return { name: `argument${i + 1}`, shape: scalar(type) };
    });
    receiver.signatures.push({ parameters, returns });
  }
  return root;
}

export function describeMethod({ kind, subject }: Method): string {
  return kind === 'call' ? `the call ${subject}` : `${kind === 'set' ? 'setting' : 'reading'} ${subject}`;
}

/** The values that the system has for an enum, or for a truth value that is refined. */
export function listedValues(type?: ScalarType): Value[] | undefined {
  if (type?.kind === 'enum') return type.refined ?? type.values;
  return type?.kind === 'bool' ? type.refined : undefined;
}
