import { Fragment, parsePasted } from '../../language/edits/fragments/fragment.ts';
import { type Homes, makeInitialAgain, returnToGroups } from '../../language/edits/fragments/homes.ts';
import { type Pasting, planPaste } from '../../language/edits/fragments/paste.ts';
import { namesIn } from '../../language/edits/fragments/pieces.ts';
import { forgetPositions, type Place, placeNodes } from '../../language/edits/positions.ts';
import { declaredStates } from '../../language/edits/state-tree.ts';
import type { EditStep } from '../../language/edits/text.ts';
import { Problem } from '../../language/problem.ts';
import { countOf, listOf, quoted } from '../../model/wording.ts';
import type { Diagram } from '../diagram/diagram.ts';
import type { Sheet } from '../diagram/folding.ts';
import { filledIn, setAside } from '../diagram/free-places.ts';
import { isDrawnAsGates } from '../diagram/logic-diagram.ts';
import { viewOf } from '../diagram/view.ts';
import { currentAnalysis, useDocument } from '../store/document.ts';
import { notify } from '../store/notice.ts';
import { showTab } from '../store/playback.ts';
import { type MachineItem, machinesOf, selectSeveral, showDiagram, type Tab } from '../store/selection.ts';
import { changesMachine, countErrors, machineAt, pinning, succeeds } from './commands.ts';
import { homesBeforeCut } from './cutting.ts';
import { placing } from './node-commands.ts';
import { type OpenCanvas, selectedNodes, selectionOf } from './open-canvas.ts';

const NOTHING: Diagram = { nodes: [], edges: [] };

/** Adds the text of a model, or of a part of one, to the open model, and selects what it added. */
export function paste(text: string, canvas: OpenCanvas): void {
  const file = parsePasted(text);
  if (!file) {
    return notify(
      'The clipboard holds nothing that can be drawn. Copy from a canvas, or from the text of a model.',
    );
  }
  const fragment = new Fragment(file.text);
  const machine = typeof canvas.tab === 'number' && fragment.machine ? machineAt(canvas.tab) : undefined;
  const before = countErrors();
  try {
    const pasting = machine ? pasteStates(fragment, machine, canvas) : pasteDeclarations(fragment, canvas);
    if (pasting) report(pasting, countErrors() - before, machine);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    notify(error.message);
  }
}

function outermostOf({ machine }: Fragment): string[] {
  return machine!.states.flatMap(({ names }) => names.map(({ text }) => text));
}

/** By their names as pasted. One that has a new name is a second copy, and does not take over as the initial one. */
function homesOfPasted(homes: Homes, original: Fragment, pasted: Fragment): Homes {
  const names = outermostOf(pasted);
  return new Map(
    outermostOf(original).flatMap((name, i) => {
      const home = homes.get(name);
      return home ? [[names[i], { ...home, isInitial: home.isInitial && names[i] === name }]] : [];
    }),
  );
}

/** If they are all the same, and the machine has that group. */
function commonGroup(groups: readonly (string | undefined)[], { syntax }: MachineItem): string | undefined {
  const exists = declaredStates(syntax).some(({ name, list }) => name.text === groups[0] && list.body);
  return exists && new Set(groups).size === 1 ? groups[0] : undefined;
}

/** They go beside the selected states, so a copy stays in the group of its original, or else back to where they were cut. */
function pasteStates(fragment: Fragment, machine: MachineItem, canvas: OpenCanvas): Pasting | undefined {
  const { sheet, drawing, view } = canvas;
  const selected = selectedNodes(drawing);
  const ids = new Set(selected.map(({ id }) => id));
  const cutFrom = homesBeforeCut(fragment.file.text, machine);
  const goesBack = selected.length === 0 && cutFrom.size > 0;
  const groups = goesBack
    ? outermostOf(fragment).map((name) => cutFrom.get(name)?.group)
    : selected.map(({ parent }) => parent).filter((parent) => !ids.has(parent!));
  const group = commonGroup(groups, machine);
  const pasting = planPaste(currentAnalysis(), fragment, { ...machine, group });
  const outermost = outermostOf(pasting.fragment);
  const homes = homesOfPasted(cutFrom, fragment, pasting.fragment);
  const isFirstReturn = goesBack && outermost.every((name) => cutFrom.has(name));
  const places = (isFirstReturn ? pasting.places : setAside(pasting.places, sheet, group)).map(
    ([path, point]) => [path.at(-1)!, point] as const,
  );
  // A group that the cut left empty has been a plain state, with a position.
  const refilled = goesBack ? groups.flatMap((each) => (each ? [[...machine.path, each]] : [])) : [];
  const pin = placing(canvas.tab as number, outermost, new Map([...places, ...sheet.positions]), group);
  const steps: EditStep[] = [
    pasting.join!,
    ...(goesBack ? returnToGroups(machine.syntax, homes) : []),
    ...makeInitialAgain(machine.syntax, homes),
    ...(places.length > 0 ? pin : []),
    (file) => forgetPositions(file, refilled),
  ];
  if (!changesMachine(machine, ...steps, ...pasting.declare)) return undefined;
  // A machine that came along may have got a tab before this one.
  selectAdded(tabOf(machine.name), sheet.diagram);
  view.revealSelection();
  return pasting;
}

function pasteDeclarations(fragment: Fragment, canvas: OpenCanvas): Pasting | undefined {
  const analysis = currentAnalysis();
  const pasting = planPaste(analysis, fragment);
  const { own } = pasting.fragment;
  const machines = own.flatMap((each) => (each.kind === 'machine' ? each.name.text : []));
  const isState = ([path]: Place): boolean => path.length > 1 && machines.includes(path[0]);
  const isInView = typeof canvas.tab === 'string';
  const sheet = isInView ? canvas.sheet : storedOverview();
  const nodes = sheet
    ? setAside(
        pasting.places.filter((place) => !isState(place)),
        sheet,
      )
    : [];
  const pins: EditStep[] = [
    ...(sheet && nodes.length > 0 ? [pinning(sheet, ...nodes)] : []),
    (file) => placeNodes(file, pasting.places.filter(isState)),
  ];
  if (!succeeds(...pasting.declare, ...pins)) return undefined;

  const { shown } = useDocument.getState();
  const showsMachine = machines.length > 0 && (!isInView || own.length === 1);
  const showsGates = canvas.tab !== 'overview' && isDrawnAsGates(shown);
  const tab = showsMachine ? tabOf(machines[0]) : showsGates ? 'gates' : 'overview';
  const names = new Set(own.flatMap(namesIn).map(({ text }) => text));
  showDiagram(tab);
  selectAdded(tab, (!showsMachine && viewOf(analysis, tab)?.diagram) || NOTHING, names);
  canvas.view.revealSelection();
  return pasting;
}

/** Undefined where all of it is laid out automatically, as the pasted nodes then are too. */
function storedOverview(): Sheet | undefined {
  const view = viewOf(currentAnalysis(), 'overview');
  if (!view || (view.stored.size === 0 && view.diagram.nodes.length > 0)) return undefined;
  return { diagram: view.diagram, positions: filledIn(view.diagram, view.stored) };
}

function tabOf(machine: string): number {
  return machinesOf(useDocument.getState().shown).findIndex(({ name }) => name === machine);
}

/** The new nodes or, if there are none, the new arrows. `owners` leaves out the nodes that only came along. */
function selectAdded(tab: Tab, before: Diagram, owners?: ReadonlySet<string>): void {
  const { nodes, edges } = viewOf(useDocument.getState().shown, tab)?.diagram ?? NOTHING;
  const known = new Set([...before.nodes, ...before.edges].map(({ id }) => id));
  const added = nodes.filter(({ id, path }) => !known.has(id) && (owners?.has(path[0]) ?? true));
  const arrows = edges.flatMap(({ id, selection }) => (known.has(id) ? [] : (selection ?? [])));
  selectSeveral(added.length > 0 ? added.map(selectionOf) : arrows);
}

function report({ brought, renamed, fragment }: Pasting, errors: number, machine?: MachineItem): void {
  const losesOrder = machine && !machine.syntax.isOrdered && fragment.machine!.isOrdered;
  const notes = [
    brought.length > 0 && `What was pasted uses ${listOf(brought.map(quoted))}, which came along.`,
    renamed.length > 0 &&
      `This model means something else by ${listOf(renamed.map(({ from }) => quoted(from)))}, so the paste has ${listOf(renamed.map(({ to }) => quoted(to)))} instead.`,
    losesOrder && `${quoted(machine.name)} is not ordered, so the pasted arrows have no priorities in it.`,
    errors > 0 && `It does not fit this model in ${countOf(errors, 'place')}. Change those, or undo.`,
  ];
  if (errors > 0) showTab('problems');
  notify(notes.filter(Boolean).join('\n') || undefined);
}
