import type { Call, Model, Step } from '../../model/model.ts';
import { plainestCode, type ScalarType } from '../../model/types.ts';
import { inputIds } from '../smv-writer/declarations.ts';
import { Vocabulary } from '../smv-writer/vocabulary.ts';
import { PART_WIDTH, type SignalType } from '../smv/signals.ts';

export interface Trace {
  steps: readonly Step[];
  /** The step that the last one leads back to. */
  loop?: number;
  /** The call that leaves each step, the one that closes a loop included. By default, those of the steps. */
  calls?: readonly Call[];
  /** Only some variables come round again. No format can say so, and the loop is left out. */
  isLoopPartial?: boolean;
}

/**
 * A variable as NuSMV knows it. Its ids are places in a row of codes: the model's variables in one state, then the call
 * that leaves that state, then the parameters of every action.
 */
export interface Column {
  name: string;
  type: SignalType;
  /** Several for a wide word, the lowest bits first. */
  ids: number[];
  /** It belongs to the step that leaves a state. */
  isInput: boolean;
  /** NuSMV needs it, but it is not the modeller's. */
  isBookkeeping: boolean;
}

/** A boolean, a number, a word as a number, or a name. */
export type Reading = boolean | bigint | string;

function signalTypeOf(type: ScalarType): SignalType {
  if (type.kind === 'enum') {
    return { kind: 'enum', members: (type.refined ?? type.values) as (string | number)[] };
  }
  return type.kind === 'range' ? type : { kind: 'boolean' };
}

/** NuSMV takes a variable with one value for a DEFINE, and lists it among the states even if it is an input. */
export function isConstant({ type }: Column): boolean {
  return type.kind === 'enum' ? type.members.length === 1 : type.kind === 'range' && type.min === type.max;
}

export function isFromSmv({ variables }: Model): boolean {
  return variables.some(({ signal }) => signal);
}

export function columnsOf(model: Model): Column[] {
  return isFromSmv(model) ? columnsOfSmv(model) : columnsOfTell(model);
}

function columnsOfSmv({ variables }: Model): Column[] {
  const columns = new Map<string, Column>();
  variables.forEach(({ signal, type, isTransient = false }, id) => {
    if (!signal) return;
    const { name, word } = signal;
    const ids = [...(columns.get(name)?.ids ?? []), id];
    const own: SignalType = word ? { kind: 'word', ...word } : signalTypeOf(type);
    columns.set(name, { name, type: own, ids, isInput: isTransient, isBookkeeping: false });
  });
  return [...columns.values()];
}

function columnsOfTell(model: Model): Column[] {
  const vocabulary = new Vocabulary(model);
  return [...model.variables.keys(), ...inputIds(model, vocabulary)].map((id) => ({
    name: vocabulary.entries[id].name,
    type: signalTypeOf(vocabulary.entries[id].type),
    ids: [id],
    isInput: id >= vocabulary.call,
    isBookkeeping: model.variables[id]?.role === 'bookkeeping',
  }));
}

export interface Row {
  codes: readonly number[];
  /** The call that leaves the state. Without one, the inputs mean nothing. */
  call?: Call;
}

export interface Rows {
  /** As NuSMV has it: the last row of a lasso repeats the one at `loop`. */
  rows: Row[];
  loop?: number;
}

export function rowsOf({ actions }: Model, { steps, loop, calls, isLoopPartial }: Trace): Rows {
  const isLasso = loop !== undefined && !isLoopPartial;
  const run = isLasso ? [...steps, steps[loop]] : steps;
  const rows = run.map(({ state }, i): Row => {
    const call = i === run.length - 1 ? undefined : (calls?.[i] ?? steps[i + 1]?.call);
    const args = actions.flatMap(({ parameters }, action) =>
      action === call?.action ? call.args : parameters.map(({ type }) => plainestCode(type)),
    );
    return { codes: [...state, call?.action ?? 0, ...args], call };
  });
  return { rows, loop: isLasso ? loop : undefined };
}

export function readingOf({ type, ids }: Column, { codes }: Row): Reading {
  if (type.kind === 'boolean') return codes[ids[0]] === 1;
  if (type.kind !== 'enum') {
    return ids.reduce((sum, id, i) => sum + (BigInt(codes[id]) << BigInt(i * PART_WIDTH)), 0n);
  }
  const member = type.members[codes[ids[0]]];
  return typeof member === 'number' ? BigInt(member) : member;
}
