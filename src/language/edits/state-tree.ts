import {
  type Declaration,
  type DeclarationOf,
  everyStateList,
  type Name,
  type ParsedFile,
  type StateList,
  type Transition,
} from '../syntax/tree.ts';
import { contains, inSequence, type TextEdit } from './text.ts';

// Where the states of a machine are declared, for the edits that change that.

export type MachineSyntax = DeclarationOf<'machine'>;

export interface DeclaredState {
  name: Name;
  list: StateList;
  /** The name of the state that it is directly in. */
  parent?: string;
}

/** Each comes before those that it holds. */
export function declaredStates(holder: Pick<MachineSyntax, 'states'>, parent?: string): DeclaredState[] {
  return holder.states.flatMap((list) => [
    ...list.names.map((name) => ({ name, list, parent })),
    ...(list.body ? declaredStates(list.body, list.names[0].text) : []),
  ]);
}

export function declarationOf(machine: MachineSyntax, state: string): DeclaredState {
  return declaredStates(machine).find(({ name }) => name.text === state)!;
}

/** The lists directly in a state or, without one, in the machine. */
export function listsIn(machine: MachineSyntax, parent: string | undefined): StateList[] {
  return parent === undefined ? machine.states : (declarationOf(machine, parent).list.body?.states ?? []);
}

/** A state and all that it holds. */
export function familyOf(machine: MachineSyntax, state: string): string[] {
  const inner = everyStateList({ states: listsIn(machine, state) });
  return [state, ...inner.flatMap(({ names }) => names.map(({ text }) => text))];
}

/** Some states and all that they hold. */
export function withInnerStates(machine: MachineSyntax, states: readonly string[]): Set<string> {
  const all = new Set(states);
  for (const { name, parent } of declaredStates(machine)) {
    if (parent !== undefined && all.has(parent)) all.add(name.text);
  }
  return all;
}

export function transitionsWrittenIn(machine: MachineSyntax, { body }: StateList): Transition[] {
  return body ? machine.transitions.filter(({ span }) => contains(body.span, span.start)) : [];
}

/** The same machine in a later version of its file. An edit inside it leaves its start where it was. */
export function machineAgain(file: ParsedFile, { span }: MachineSyntax): MachineSyntax {
  const machinesIn = (declarations: readonly Declaration[]): MachineSyntax[] =>
    declarations.flatMap((each) => {
      if (each.kind === 'component' || each.kind === 'when') return machinesIn(each.body);
      return each.kind === 'machine' ? each : [];
    });
  return machinesIn(file.declarations).find((each) => each.span.start === span.start)!;
}

export type MachineStep = (file: ParsedFile, machine: MachineSyntax) => TextEdit | TextEdit[];

/** Each step sees the machine that the one before it made. */
export function inTurn(original: ParsedFile, machine: MachineSyntax, ...steps: MachineStep[]): TextEdit {
  return inSequence(
    original,
    steps.map((step) => (file) => step(file, machineAgain(file, machine))),
  );
}
