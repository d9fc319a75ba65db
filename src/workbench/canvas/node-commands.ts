import { addMachine, addState, moveState, statesOf } from '../../language/edits/machines.ts';
import { forgetPositions, type Point } from '../../language/edits/positions.ts';
import { machineAgain } from '../../language/edits/state-tree.ts';
import type { EditStep } from '../../language/edits/text.ts';
import { addVariable } from '../../language/edits/variables.ts';
import type { Sheet } from '../diagram/folding.ts';
import { filledIn, freePlace } from '../diagram/free-places.ts';
import { chartOf } from '../diagram/machine-diagram.ts';
import { withRoomFor } from '../diagram/make-room.ts';
import { Nesting, type Positions } from '../diagram/nesting.ts';
import { useDocument } from '../store/document.ts';
import { machinesOf, select, type Selection, selectSeveral, type Tab } from '../store/selection.ts';
import {
  changesMachine,
  machineAt,
  moveNodes,
  pinning,
  selectNewVariable,
  succeeds,
  unusedName,
} from './commands.ts';
import { foldsOn, setFolded } from './folds.ts';

// Commands that put a node somewhere. Each pins the others where they are, unless a group needs their room.

export function drawNode(tab: Tab, point: Point, sheet: Sheet): void {
  if (tab === 'overview') drawQuantity(point, sheet);
  else if (tab !== 'gates') drawState(tab, point, sheet);
}

function drawQuantity(point: Point, sheet: Sheet): void {
  const name = unusedName('level');
  const form = { keyword: 'var', type: 'quantity(0, inf)' } as const;
  if (succeeds((file) => addVariable(file, name, form), pinning(sheet, [[name], point]))) {
    selectNewVariable(name);
  }
}

/** The first state of a new machine makes the machine. */
export function drawState(index: number, point: Point, sheet: Sheet, parent?: string): void {
  const machine = machineAt(index);
  const name = unusedName('State');
  const path = machine?.path ?? [unusedName('Machine')];
  const isDrawn = machine
    ? changesMachine(
        machine,
        (file) => addState(file, machine.syntax, name, parent),
        ...placing(index, [name], new Map(sheet.positions).set(name, point), parent),
      )
    : succeeds((file) => addMachine(file, path[0], name), pinning(sheet, [[...path, name], point]));
  if (!isDrawn) return;
  const machines = machinesOf(useDocument.getState().shown);
  const tab = machines.findIndex((each) => each.name === path.join('.'));
  select(stateNamed(tab, name), true);
}

/** A plain state becomes a group around the new one, which takes its place. */
export function drawStateInside(index: number, parent: string, sheet: Sheet): void {
  const { diagram, positions } = sheet;
  drawState(index, positions.get(parent) ?? freePlace(diagram, positions, parent), sheet, parent);
}

/** `positions` are those after the drag that took the states from one group to another, or out of all. */
export function rehouseStates(
  index: number,
  states: readonly string[],
  group: string | undefined,
  sheet: Sheet,
  positions: Positions,
): void {
  const machine = machineAt(index)!;
  const nesting = new Nesting(sheet.diagram);
  const { parent } = nesting.node(states[0]);
  // A group that is left empty is a plain state again, and needs a position.
  const places = new Map(positions);
  if (parent !== undefined) places.set(parent, sheet.positions.get(nesting.leavesOf(states[0])[0])!);
  const moves = states.map(
    (state): EditStep =>
      (file) =>
        moveState(file, machineAgain(file, machine.syntax), state, group),
  );
  if (!changesMachine(machine, ...moves, ...placing(index, states, places, group))) return;
  selectSeveral(states.map((state) => stateNamed(index, state)));
}

/** For a machine whose text has just been given states in a new place. */
export function placing(
  index: number,
  states: readonly string[],
  known: Positions,
  group: string | undefined,
): EditStep[] {
  const machine = machineAt(index)!;
  const { timing } = useDocument.getState().shown.context;
  const pin: EditStep = (file) => {
    const diagram = chartOf(file, { ...machine, syntax: machineAgain(file, machine.syntax) }, index, timing);
    const positions = withRoomFor(states, { diagram, positions: filledIn(diagram, known) }, foldsOn(index));
    return pinning({ diagram, positions })(file);
  };
  return [pin, (file) => (group === undefined ? [] : forgetPositions(file, [[...machine.path, group]]))];
}

function stateNamed(machine: number, name: string): Selection {
  return {
    kind: 'state',
    machine,
    index: statesOf(machineAt(machine)!.syntax).findIndex(({ text }) => text === name),
  };
}

/** States that were put beside a folded group give way when it opens. */
export function toggleFold(tab: Tab | undefined, group: string, sheet: Sheet): void {
  const wasFolded = foldsOn(tab).has(group);
  setFolded(tab, [group], !wasFolded);
  if (!wasFolded) return;
  const positions = withRoomFor([group], sheet, foldsOn(tab));
  if (positions !== sheet.positions) moveNodes({ ...sheet, positions });
}
