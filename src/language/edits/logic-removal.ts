import { type CauseRule, type LogicGraph, membershipId, type Statement, type Wire } from '../logic/graph.ts';
import { logicGraphOf } from '../logic/read-graph.ts';
import { writeRule } from '../logic/spellings.ts';
import { parse } from '../syntax/parse.ts';
import type { ParsedFile } from '../syntax/tree.ts';
import { disconnect, removeMask } from './gates.ts';
import { forgetPositions, keyOf, type NodePath } from './positions.ts';
import { removeConstraint } from './relations.ts';
import {
  applyEdits,
  difference,
  type EditStep,
  inSequence,
  removeFromList,
  removeStatement,
  replace,
  type TextEdit,
} from './text.ts';
import { removeVariable } from './variables.ts';

/** Removes whatever has this id. A node takes its wires and masks with it, and leaves its constraints. */
export function removeFromGraph(file: ParsedFile, id: string): TextEdit {
  const { nodes } = logicGraphOf(file);
  const steps: EditStep[] =
    nodes.has(id) && nodes.get(id)!.role !== 'nested' ? removalOfNode(id) : [removalOf(id)];
  return inSequence(file, [...steps, (changed) => forgetWhatIsGone(file, changed)]);
}

function removalOf(id: string): EditStep {
  return (file) => {
    const graph = logicGraphOf(file);
    const wire = graph.wires.find((each) => each.id === id || each.source === id);
    if (wire) return removeWire(file, graph, wire);
    const mask = graph.masks.find((each) => each.id === id);
    if (mask) return removeMask(file, mask);
    return graph.rules.flatMap((rule) => {
      if (rule.id === id) return removeCondition(file, rule);
      const member = rule.members.find((each) => membershipId(rule, each) === id);
      return member === undefined ? [] : removeMember(file, rule, member);
    });
  };
}

function removalOfNode(id: string): EditStep[] {
  return [
    (file) => {
      const { equation } = logicGraphOf(file).nodes.get(id)!;
      return equation ? removeCondition(file, equation) : [];
    },
    (file) => untilDone(file, (current) => removeOneUse(current, id)),
    (file) => {
      const { variable, definition } = logicGraphOf(file).nodes.get(id)!;
      return variable ? removeVariable(file, variable) : removeStatement(file, definition!);
    },
  ];
}

/** A use in an expression that has no symbol stays, and shows as an error. */
function removeOneUse(file: ParsedFile, id: string): TextEdit[] {
  const graph = logicGraphOf(file);
  const wire = graph.wires.find(({ source, operand }) => source === id && operand);
  if (wire) return removeWire(file, graph, wire);
  const mask = graph.masks.find(({ source }) => source === id);
  if (mask) return [removeMask(file, mask)];
  const rule = graph.rules.find(({ kind, members }) => kind !== 'C' && members.includes(id));
  return rule ? removeMember(file, rule, id) : [];
}

function untilDone(original: ParsedFile, step: (file: ParsedFile) => TextEdit[]): TextEdit {
  let file = original;
  for (let edits = step(file); edits.length > 0; edits = step(file)) {
    file = parse({ path: file.path, text: applyEdits(file.text, edits) });
  }
  return difference(original.text, file.text);
}

function removeWire(file: ParsedFile, { nodes }: LogicGraph, { target, operand }: Wire): TextEdit[] {
  return operand ? disconnect(file, nodes.get(target)!.gate!, operand) : [];
}

function removeMember(file: ParsedFile, rule: CauseRule, member: string): TextEdit[] {
  const others = rule.members.filter((each) => each !== member);
  if (rule.kind === 'C') return [];
  return others.length < 2
    ? removeCondition(file, rule)
    : [replace(rule.expression, writeRule(rule.kind, others))];
}

function removeCondition(file: ParsedFile, { constraint, expression }: Statement): TextEdit[] {
  const { body } = constraint.declaration;
  if (body === expression) return [removeConstraint(file, constraint)];
  const isOperand = body.kind === 'logic' && body.operands.includes(expression);
  return isOperand ? removeFromList(file, expression, '&&', body.operands)! : [replace(expression, 'true')];
}

function forgetWhatIsGone(before: ParsedFile, after: ParsedFile): TextEdit[] {
  const pathsIn = (file: ParsedFile): NodePath[] => {
    const { nodes, rules } = logicGraphOf(file);
    return [...nodes.values(), ...rules].map(({ path }) => path);
  };
  const kept = new Set(pathsIn(after).map(keyOf));
  const gone = pathsIn(before).filter((path) => !kept.has(keyOf(path)));
  return forgetPositions(after, gone);
}
