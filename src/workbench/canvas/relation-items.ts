import { subjectsIn } from '../inspector/subjects.ts';
import { useDocument } from '../store/document.ts';
import { drawRelation } from './commands.ts';
import type { MenuItem } from './point-menu.tsx';
import { relationChoices } from './relation-choices.ts';

/** What an arrow between two variables, by their names, can mean. */
export function relationsBetween(...names: [cause: string, effect: string]): MenuItem[] {
  const { shown } = useDocument.getState();
  const subjects = subjectsIn(shown, shown.context.root);
  const [cause, effect] = names.map((name) => subjects.find(({ label }) => label === name));
  const choices = cause && effect ? relationChoices(cause, effect) : [];
  return choices.map(({ make, ...words }) => ({ ...words, run: () => drawRelation(make) }));
}
