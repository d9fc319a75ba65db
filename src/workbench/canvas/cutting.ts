import { Fragment } from '../../language/edits/fragments/fragment.ts';
import { type Homes, homesIn } from '../../language/edits/fragments/homes.ts';
import type { Declaration } from '../../language/syntax/tree.ts';
import { countOf } from '../../model/wording.ts';
import { useDocument } from '../store/document.ts';
import { notify, useNotice } from '../store/notice.ts';
import { type MachineItem, selectedNow } from '../store/selection.ts';
import { statesChosen } from './chosen.ts';
import { deleteSelection } from './commands.ts';

/** The clipboard does not say this, because it holds only for the machine that the states were cut from. */
let lastCut: { text: string; opening: number; machine: string; homes: Homes } | undefined;

/** Empty unless the text is what was last cut from this machine. */
export function homesBeforeCut(text: string, { name }: MachineItem): Homes {
  const cut = lastCut;
  const isReturn =
    cut?.text === text && cut.machine === name && cut.opening === useDocument.getState().opening;
  return isReturn ? cut.homes : new Map();
}

function countLinks(declarations: readonly Declaration[], noun: 'arrow' | 'relation'): number {
  const counts = declarations.map((each) => {
    if (each.kind === 'when' || each.kind === 'component') return countLinks(each.body, noun);
    if (noun === 'relation') return each.kind === 'constraint' ? 1 : 0;
    return each.kind === 'machine' ? each.transitions.flatMap(({ sources }) => sources).length : 0;
  });
  return counts.reduce((sum, count) => sum + count, 0);
}

/** Deletes the selection, of which `text` is the copy. */
export function cutSelection(text: string): void {
  const { shown, opening } = useDocument.getState();
  const machine = statesChosen(shown, selectedNow())?.machine;
  lastCut = machine && { text, opening, machine: machine.name, homes: homesIn(machine.syntax) };
  deleteSelection();

  const noun = machine ? 'arrow' : 'relation';
  const kept = [...useDocument.getState().shown.entry.declarations, ...new Fragment(text).own];
  const lost = countLinks(shown.entry.declarations, noun) - countLinks(kept, noun);
  if (lost <= 0) return;
  const loss = `The cut also removed ${countOf(lost, noun)} between the selection and the rest, which the clipboard does not hold. Undo brings everything back.`;
  notify([loss, useNotice.getState().text].filter(Boolean).join('\n'));
}
