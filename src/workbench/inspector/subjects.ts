import type { Analysis } from '../../language/analyse.ts';
import type { Scope } from '../../language/checker/scope.ts';
import { finiteCodesOf } from '../../language/edits/quantities.ts';
import { writePath, writeSlot, writeValue } from '../../language/printer/names.ts';
import { parametersOf } from '../../language/services/complete.ts';
import { writeName } from '../../language/syntax/lexer.ts';
import { isLandmark } from '../../model/quantity.ts';
import { BOOL, plainestCode, type ScalarType } from '../../model/types.ts';
import type { Option } from '../shell/fields.tsx';

/** Something that a form can offer to compare or to set. */
export interface Subject {
  /** As it is written in the model. */
  text: string;
  label: string;
  type: ScalarType;
  isWritable: boolean;
  /** Its label is a statement, such as that a call is enabled, so it is not offered as a value. */
  isStatement?: boolean;
  /** For a machine: the states that hold others. They are no values of its type, but it can be in one. */
  groups?: string[];
}

/** Longer arrays are reached by typing an expression. */
const MOST_ELEMENTS = 16;

export function subjectsIn({ context, model }: Analysis, scope: Scope, call?: string): Subject[] {
  const parameters = parametersOf(scope.find('call', call ?? '')).flatMap((parameter): Subject[] => {
    if (parameter.kind !== 'local' || parameter.sort === 'result' || parameter.value.kind !== 'scalar') {
      return [];
    }
    return [
      {
        text: writeName(parameter.name.text),
        label: parameter.name.text,
        type: parameter.value.type,
        isWritable: false,
      },
    ];
  });
  const machines = new Set(context.machines.map(({ variable }) => variable));
  const settled = new Set(
    model?.constraints.flatMap(({ expr }) =>
      expr.kind === 'compare' && expr.op === '==' && expr.left.kind === 'variable' ? [expr.left.id] : [],
    ),
  );
  const variables = context.variables.flatMap((variable, id): Subject[] => {
    const { name, base, role, type, indices, within, result } = variable;
    if (
      role === 'bookkeeping' ||
      result ||
      !base.startsWith(scope.prefix) ||
      indices.some((index) => index >= MOST_ELEMENTS)
    ) {
      return [];
    }
    const local = (whole: string): string => whole.slice(scope.prefix.length);
    const text = writeSlot(scope, {
      base: local(base),
      within: within && { ...within, whole: local(within.whole) },
    });
    const isWritable =
      (role === 'output' || role === 'hidden') &&
      !machines.has(id) &&
      !context.frozen.has(id) &&
      !settled.has(id);
    const values = type.kind === 'enum' ? context.valuesOf.get(type)?.values() : undefined;
    const groups = [...(values ?? [])].filter(({ inner }) => inner).map((group) => group.name.text);
    return [{ text, label: local(name), type, isWritable, groups }];
  });
  return [...parameters, ...variables];
}

/** The results that an operation can give a value, by the names that they have in it. */
export function resultsOf({ context: { root, actions, variables } }: Analysis, operation: string): Subject[] {
  return variables.flatMap((variable): Subject[] => {
    const { result, type } = variable;
    if (!result || result.isFresh || actions[result.action].name !== operation) return [];
    const text = writeSlot(root, variable).slice(writePath(root, operation).length + 1);
    return [{ text, label: result.name, type, isWritable: true }];
  });
}

/** What a goal or a property can speak of. */
export function subjectsOfRun(analysis: Analysis): Subject[] {
  const { root, actions, variables } = analysis.context;
  const statement = (text: string, label: string): Subject => ({
    text,
    label,
    type: BOOL,
    isWritable: false,
    isStatement: true,
  });
  const called = actions.map(({ name }) =>
    statement(`called(${writePath(root, name)})`, `${name} was just called`),
  );
  const enabled = actions
    .filter(({ kind }) => kind !== 'tick')
    .map(({ name }) => statement(`enabled(${writePath(root, name)})`, `${name} is enabled`));
  const results = variables
    .filter(({ result }) => result && !result.isFresh)
    .map((each) => ({ text: writeSlot(root, each), label: each.name, type: each.type, isWritable: false }));
  return [...withRates(subjectsIn(analysis, root)), ...results, ...called, ...enabled];
}

/** In a post-condition, what a call can write has two values, and the call settles only the later. */
export function beforeAndAfter(subjects: readonly Subject[]): Subject[] {
  const before = subjects.map((subject) =>
    subject.isWritable ? { ...subject, label: `${subject.label} before`, isWritable: false } : subject,
  );
  const after = subjects
    .filter(({ isWritable }) => isWritable)
    .map((subject) => ({ ...subject, text: `${subject.text}'`, label: `${subject.label} afterwards` }));
  return [...before, ...after];
}

export function subjectOptions(subjects: readonly Subject[]): Option[] {
  return subjects.map(({ text, label }) => [text, label]);
}

/** The values of a type that has names for them. */
export function valueOptions(type: ScalarType): Option[] | undefined {
  if (type.kind === 'enum') return type.values.map((value) => [writeName(value), value]);
  if (type.kind === 'quantity') {
    return [
      ...markOptions(type),
      ...type.intervals.flatMap((name): Option[] => (name ? [[writeName(name), name]] : [])),
    ];
  }
  if (type.kind !== 'bool') return undefined;
  return [
    ['false', 'false'],
    ['true', 'true'],
  ];
}

/** What can be a corresponding value. */
export function markOptions(type: ScalarType): Option[] {
  if (type.kind !== 'quantity') return valueOptions(type) ?? [];
  return type.landmarks.map((name, i) => [writeValue(type, 2 * i), name]);
}

export function plainestValue(type: ScalarType): string {
  if (type.kind !== 'quantity') return writeValue(type, plainestCode(type));
  return type.landmarks.includes('0') ? '0' : writeValue(type, finiteCodesOf(type).find(isLandmark) ?? 0);
}

const ONLY_ZERO: ScalarType = { kind: 'quantity', landmarks: ['0'], intervals: [null], saturating: false };

/** A condition can also ask how a quantity moves. */
export function withRates(subjects: readonly Subject[]): Subject[] {
  const rates = subjects
    .filter(({ type }) => type.kind === 'quantity')
    .map(({ text, label }) => ({
      text: `rate(${text})`,
      label: `rate of ${label}`,
      type: ONLY_ZERO,
      isWritable: false,
    }));
  return [...subjects, ...rates];
}
