import { statesOf } from '../../language/edits/machines.ts';
import type { Name } from '../../language/syntax/tree.ts';
import type { Command, CommandGroup } from '../shell/command.ts';
import { useDocument } from '../store/document.ts';
import { reveal } from '../store/selection.ts';

function placeOf({ text, span }: Name, detail: string): Command {
  return { label: text, detail, run: () => reveal(span) };
}

/** A command for each name that the open model declares. */
export function placesInModel(): CommandGroup {
  const { entry, smv, model } = useDocument.getState().shown;
  const signals = smv?.signals.map(({ name, ids }) =>
    placeOf({ text: name, span: model!.variables[ids[0]].span }, 'variable'),
  );
  const declared = entry.declarations.flatMap((declaration) => {
    if (declaration.kind === 'variables') {
      return declaration.names.map((name) => placeOf(name, declaration.keyword));
    }
    const name = 'name' in declaration ? declaration.name : undefined;
    if (!name) return [];
    const states = declaration.kind === 'machine' ? statesOf(declaration) : [];
    return [
      placeOf(name, 'keyword' in declaration ? declaration.keyword : declaration.kind),
      ...states.map((state) => placeOf(state, `state of ${name.text}`)),
    ];
  });
  return { heading: 'Go to', commands: signals ?? declared };
}
