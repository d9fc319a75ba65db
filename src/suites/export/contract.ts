import type { MappedArgument, Mapping, Model, Slot } from '../../model/model.ts';
import { BOOL, INT, type ScalarType, type Value } from '../../model/types.ts';

/** Undefined as a type stands for any text. */
export interface Parameter {
  name: string;
  type?: ScalarType;
  dimensions: number;
}

/** One thing that a test does to the system. Every target language has a method for it. */
export interface Method {
  /** The words of its name. */
  title: string;
  subject: string;
  kind: 'set' | 'read' | 'call';
  parameters: Parameter[];
  returns?: ScalarType;
  /** The real call, where the model has a `map`. */
  real?: { callee: string[]; args: (Parameter | { literal: Value })[] };
}

export interface Contract {
  inputs: Slot[];
  methods: Method[];
  /** By the name of the variable, without indices. */
  variables: Map<string, Method>;
  /** By the name of an input that is also read. */
  readBacks: Map<string, Method>;
  calls: Map<string, Method>;
}

export interface Signature {
  parameters: Parameter[];
  returns?: ScalarType;
}

/** What the `map` declarations need of the real system, as a tree of members. */
export interface Receiver {
  signatures: Signature[];
  members: Map<string, Receiver>;
}

export function contractOf(model: Model): Contract {
  const mappingOf = (kind: Mapping['subject']['kind'], name: string): Mapping | undefined =>
    model.mappings.find(({ subject }) => subject.kind === kind && subject.name === name);
  const variables = new Map<string, Method>();
  const readBacks = new Map<string, Method>();
  for (const { base, role, type, indices, readsBack } of model.variables) {
    if (role === 'hidden' || role === 'bookkeeping' || variables.has(base)) continue;
    const parameters = indices.map((_, i): Parameter => ({
      name: i === 0 ? 'index' : `index${i + 1}`,
      type: INT,
      dimensions: 0,
    }));
    const kind = role === 'input' ? 'set' : 'read';
    if (kind === 'set') parameters.push({ name: 'value', type, dimensions: 0 });
    const method = {
      title: `${kind} ${readsBack ?? base}`,
      subject: base,
      kind,
      parameters,
      returns: kind === 'read' ? type : undefined,
    } as const;
    variables.set(base, withMapping(method, mappingOf('variable', base)));
    if (readsBack) readBacks.set(readsBack, variables.get(base)!);
  }
  const calls = new Map(
    model.actions.map(({ name, parameters: slots }) => {
      const parameters = new Map(
        slots.map(({ base, type, indices }) => [base, { name: base, type, dimensions: indices.length }]),
      );
      const method = {
        title: name,
        subject: name,
        kind: 'call',
        parameters: [...parameters.values()],
      } as const;
      return [
        name,
        withMapping({ ...method, parameters: [...method.parameters] }, mappingOf('action', name)),
      ];
    }),
  );
  const inputs = model.variables.filter(({ role }) => role === 'input');
  return { inputs, methods: [...calls.values(), ...variables.values()], variables, readBacks, calls };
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
      return { name: `argument${i + 1}`, type, dimensions: 0 };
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
