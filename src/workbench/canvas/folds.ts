import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import type { Diagram } from '../diagram/diagram.ts';
import { Nesting } from '../diagram/nesting.ts';
import { useDocument } from '../store/document.ts';
import { isSameSelection, type Selection, type Tab, useSelection } from '../store/selection.ts';

// Which groups are folded is a matter of the view. It is not in the text, nor in its history.

type Folds = ReadonlySet<string>;

const NONE: Folds = new Set();

const useFoldsByTab = create<{ tabs: ReadonlyMap<Tab | undefined, Folds> }>(() => ({ tabs: new Map() }));

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) useFoldsByTab.setState({ tabs: new Map() });
});

export function foldsOn(tab: Tab | undefined): Folds {
  return useFoldsByTab.getState().tabs.get(tab) ?? NONE;
}

export function setFolded(tab: Tab | undefined, groups: readonly string[], isFolded: boolean): void {
  const others = [...foldsOn(tab)].filter((group) => !groups.includes(group));
  const folds = new Set(isFolded ? [...others, ...groups] : others);
  useFoldsByTab.setState(({ tabs }) => ({ tabs: new Map(tabs).set(tab, folds) }));
}

export function renameFold(from: string, to: string): void {
  for (const [tab, folds] of useFoldsByTab.getState().tabs) {
    if (folds.has(from)) setFolded(tab, [to], true);
  }
}

/** The folded groups of a diagram. Selecting what one hides unfolds it. */
export function useFolds(tab: Tab | undefined, diagram: Diagram): Folds {
  const selection = useSelection((state) => state.selection);
  const reveal = useEffectEvent((selected?: Selection) => {
    const hiding = groupsAround(diagram, selected).filter((group) => foldsOn(tab).has(group));
    if (hiding.length > 0) setFolded(tab, hiding, false);
  });
  useEffect(() => reveal(selection), [selection]);
  return useFoldsByTab(({ tabs }) => tabs.get(tab) ?? NONE);
}

function groupsAround(diagram: Diagram, selection?: Selection): readonly string[] {
  const nesting = new Nesting(diagram);
  const node = diagram.nodes.find((each) => isSameSelection(each.selection, selection));
  if (node) return nesting.around(node.id);
  const edge = diagram.edges.find((each) => isSameSelection(each.selection, selection));
  const holder = edge && nesting.holderOf(edge);
  return holder === undefined ? [] : nesting.lineOf(holder);
}
