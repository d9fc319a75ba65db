import { addLogicNode, addMask, connect, needsJunction, type NewNode } from '../../language/edits/gates.ts';
import type { Point } from '../../language/edits/positions.ts';
import { addConstraint } from '../../language/edits/relations.ts';
import { type EditStep, replace } from '../../language/edits/text.ts';
import { type CauseRule, type LogicGraph, type LogicNode, reaches } from '../../language/logic/graph.ts';
import { logicGraphOf } from '../../language/logic/read-graph.ts';
import { writeRule } from '../../language/logic/spellings.ts';
import type { Shape } from '../diagram/diagram.ts';
import { RULE_WORDS } from '../diagram/logic-diagram.ts';
import type { MenuItem } from './point-menu.tsx';
import { useDocument } from '../store/document.ts';
import { notify } from '../store/notice.ts';
import { select } from '../store/selection.ts';
import type { Sheet } from '../diagram/folding.ts';
import { pinning, selectNewVariable, succeeds, unusedName } from './commands.ts';

// What drawing on a Boolean graph does to the document.

const ADDITIONS: { kind: NewNode; label: string; stem: string; shape: Shape; x: number }[] = [
  { kind: 'cause', label: 'Cause', stem: 'cause', shape: 'input', x: 0 },
  { kind: 'effect', label: 'Effect', stem: 'effect', shape: 'output', x: 480 },
  { kind: 'AND', label: 'AND gate', stem: 'gate', shape: 'hidden', x: 240 },
  { kind: 'OR', label: 'OR gate', stem: 'gate', shape: 'hidden', x: 240 },
  { kind: 'NOT', label: 'NOT gate', stem: 'gate', shape: 'hidden', x: 240 },
];

const ROW_HEIGHT = 90;
const HUB_DISTANCE = 150;

function currentGraph(): LogicGraph {
  return logicGraphOf(useDocument.getState().shown.entry);
}

/** Without a point, a node goes below the lowest of its kind. */
export function additionsTo(sheet: Sheet, point?: Point): MenuItem[] {
  return ADDITIONS.map(({ kind, label, stem, shape, x }) => ({
    label,
    run: () => {
      const name = unusedName(stem);
      const alike = sheet.diagram.nodes.filter((node) => node.shape === shape);
      const lowest = alike.map(({ id }) => sheet.positions.get(id)!).sort((a, b) => b.y - a.y)[0];
      const at = point ?? clearOf(sheet, lowest ?? { x, y: 0 });
      if (succeeds((file) => addLogicNode(file, name, kind), pinning(sheet, [[name], at]))) {
        selectNewVariable(name);
      }
    },
  }));
}

/** The point, or the first below it that is not on a node. */
function clearOf(sheet: Sheet, point: Point): Point {
  const isTaken = sheet.diagram.nodes.some(({ id, width, height }) => {
    const { x, y } = sheet.positions.get(id)!;
    return Math.abs(x - point.x) < width / 2 + 50 && Math.abs(y - point.y) < height / 2 + 30;
  });
  return isTaken ? clearOf(sheet, { ...point, y: point.y + ROW_HEIGHT }) : point;
}

/** What a drag from one thing to another can mean. If nothing, the user is told why. */
export function connectionsBetween(sheet: Sheet, from: string, to: string): MenuItem[] {
  const graph = currentGraph();
  const [source, target] = [graph.nodes.get(from), graph.nodes.get(to)];
  const rule = graph.rules.find(({ id }) => id === from || id === to);
  if (from === to) return [];
  if (rule) return joining(rule, source ?? target);
  if (source!.role === 'nested') {
    return refused('This gate has no name, so it can feed only the gate that it is in.');
  }
  if (target!.role !== 'cause') return feeding(graph, source!, target!);
  return source!.role === 'cause' ? constraining(sheet, from, to) : refused('Nothing flows into a cause.');
}

function refused(reason: string): MenuItem[] {
  notify(reason);
  return [];
}

function item(label: string, step: EditStep, symbol?: string): MenuItem {
  return { label, symbol, run: () => void succeeds(step) };
}

function joining({ kind, members, expression }: CauseRule, node?: LogicNode): MenuItem[] {
  if (kind === 'C' || node?.role !== 'cause') return refused('Only a cause can join a constraint.');
  if (members.includes(node.id)) return refused('This cause is in that constraint already.');
  return [item('Join', () => replace(expression, writeRule(kind, [...members, node.id])))];
}

function feeding(graph: LogicGraph, source: LogicNode, target: LogicNode): MenuItem[] {
  if (reaches(graph, target.id, source.id)) return refused('That would close a loop.');
  const links = [...graph.wires, ...graph.masks];
  if (links.some((link) => link.source === source.id && link.target === target.id)) {
    return refused('These two are connected already.');
  }
  const name = source.path[0];
  const inputs = needsJunction(target)
    ? [
        item(`${name} is needed too`, (file) => connect(file, source.id, target, 'AND'), 'AND'),
        item(`${name} is enough too`, (file) => connect(file, source.id, target, 'OR'), 'OR'),
      ]
    : [item(`${name} is an input`, (file) => connect(file, source.id, target))];
  if (source.role !== 'effect' || target.role !== 'effect') return inputs;
  const masking = `Masks: ${name} forces ${target.path[0]} to be false`;
  return [item(masking, (file) => addMask(file, source.id, target), 'M'), ...inputs];
}

function constraining(sheet: Sheet, from: string, to: string): MenuItem[] {
  const [a, b] = [from, to].map((id) => sheet.positions.get(id)!);
  const beside = clearOf(sheet, { x: Math.min(a.x, b.x) - HUB_DISTANCE, y: (a.y + b.y) / 2 });
  return (['E', 'I', 'O', 'R'] as const).map((kind) => ({
    symbol: kind,
    label: `${RULE_WORDS[kind].name}: ${kind === 'R' ? `${from} is true only if ${to} is` : RULE_WORDS[kind].meaning}`,
    run: () => {
      const before = new Set(currentGraph().rules.map(({ id }) => id));
      const addedTo = ({ rules }: LogicGraph): CauseRule => rules.find(({ id }) => !before.has(id))!;
      const place: EditStep = (file) =>
        kind === 'R' ? [] : pinning(sheet, [addedTo(logicGraphOf(file)).path, beside])(file);
      if (!succeeds((file) => addConstraint(file, writeRule(kind, [from, to])), place)) return;
      select({ kind: 'logic', id: addedTo(currentGraph()).id });
    },
  }));
}
