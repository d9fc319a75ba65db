import { changeVariable, formOf, variablesOf } from '../../language/edits/variables.ts';
import type { VariableKeyword } from '../../language/syntax/tree.ts';
import { whyNotRoles } from '../../model/roles.ts';
import { editSoundly, useDocument } from '../store/document.ts';
import { notify } from '../store/notice.ts';
import { select } from '../store/selection.ts';
import type { MenuItem } from './point-menu.tsx';

const ROLES: [keyword: VariableKeyword, label: string][] = [
  ['input', 'Controlled'],
  ['uncontrolled', 'Uncontrolled'],
  ['output', 'Observed'],
  ['var', 'Hidden'],
];

function giveRole(index: number, keyword: VariableKeyword): void {
  const names = (): string[] => variablesOf(useDocument.getState().shown.entry).map(({ name }) => name.text);
  const name = names()[index];
  const { model } = useDocument.getState().shown;
  const isOutside = keyword === 'input' || keyword === 'uncontrolled';
  const obstacle = model && isOutside ? whyNotRoles(model, new Map([[name, keyword]])) : undefined;
  const refusal =
    obstacle ??
    editSoundly((file) => {
      const variable = variablesOf(file)[index];
      return changeVariable(file, variable, { keyword, type: formOf(file, variable).type });
    });
  notify(refusal);
  // It may have left a declaration that it shared.
  select({ kind: 'variable', index: names().indexOf(name) });
}

/** What a tester can do with a variable. */
export function rolesFor(index: number): MenuItem[] {
  return ROLES.map(([keyword, label]) => ({ label, run: () => giveRole(index, keyword) }));
}
