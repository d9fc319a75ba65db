import { type GateSyntax, type LogicNode, type Mask, withoutNegations } from '../logic/graph.ts';
import { writeName } from '../syntax/lexer.ts';
import type { Expression, ParsedFile } from '../syntax/tree.ts';
import { addConstraint } from './relations.ts';
import {
  inSequence,
  insert,
  removeFromList,
  replace,
  sourceOf,
  type TextEdit,
  tokenAfter,
  tokenBefore,
} from './text.ts';
import { addVariable } from './variables.ts';

export const JUNCTIONS = ['AND', 'OR', 'NAND', 'NOR'] as const;

export type Junction = (typeof JUNCTIONS)[number];

const OPERATORS = { AND: '&&', NAND: '&&', OR: '||', NOR: '||' } as const;

/** Constants hold the places of the inputs that are still to be connected, so the text has a meaning all along. */
const NEW_NODES = {
  cause: { keyword: 'input', gate: undefined },
  effect: { keyword: 'output', gate: 'false' },
  AND: { keyword: 'var', gate: '(true && true)' },
  OR: { keyword: 'var', gate: '(false || false)' },
  NOT: { keyword: 'var', gate: '!true' },
} as const;

export type NewNode = keyof typeof NEW_NODES;

export function isJunction(kind: string | undefined): kind is Junction {
  return JUNCTIONS.some((junction) => junction === kind);
}

export function addLogicNode(file: ParsedFile, name: string, kind: NewNode): TextEdit {
  const { keyword, gate } = NEW_NODES[kind];
  return inSequence(file, [
    () => addVariable(file, name, { keyword, type: 'bool' }),
    (current) => (gate ? addConstraint(current, `${writeName(name)} == ${gate}`) : []),
  ]);
}

/** Whether it can be an operand of any operator as it stands. A span includes the parentheses around it. */
function isTight(expression: Expression): boolean {
  const startsAfter = ({ span }: Expression): boolean => span.start > expression.span.start;
  if (expression.kind === 'logic') return startsAfter(expression.operands[0]);
  if (expression.kind === 'binary') return startsAfter(expression.left);
  if (expression.kind === 'conditional') return startsAfter(expression.condition);
  return ['path', 'boolean', 'unary', 'call'].includes(expression.kind);
}

function asOperand(file: ParsedFile, expression: Expression): string {
  const text = sourceOf(file, expression);
  return isTight(expression) ? text : `(${text})`;
}

/** A constant that an input can take the place of. In a junction it must be one that has no say. */
function freeInputOf({ kind, operands }: GateSyntax): Expression | undefined {
  if (kind === 'PLAIN') {
    const { core } = withoutNegations(operands[0]);
    return core.kind === 'boolean' ? core : undefined;
  }
  if (!isJunction(kind)) return undefined;
  return operands.find((each) => each.kind === 'boolean' && each.value === (OPERATORS[kind] === '&&'));
}

/** Whether a further input has to say how it joins those that the node has. */
export function needsJunction({ gate }: LogicNode): boolean {
  return gate !== undefined && !isJunction(gate.kind) && !freeInputOf(gate);
}

export function connect(
  file: ParsedFile,
  source: string,
  { id, gate }: LogicNode,
  junction: 'AND' | 'OR' = 'AND',
): TextEdit {
  if (!gate) return addConstraint(file, `${id} == ${source}`);
  const free = freeInputOf(gate);
  if (free) return replace(free, source);
  const { kind, whole, operands } = gate;
  if (isJunction(kind)) return insert(operands.at(-1)!.span.end, ` ${OPERATORS[kind]} ${source}`);
  return replace(whole, `(${asOperand(file, whole)} ${OPERATORS[junction]} ${source})`);
}

/** A gate that is left with one input passes it on. */
export function disconnect(
  file: ParsedFile,
  { core, operands }: GateSyntax,
  operand: Expression,
): TextEdit[] {
  if (core.kind === 'logic' && operands.length > 2) return removeFromList(file, operand, core.op, operands)!;
  const other = operands.find((each) => each !== operand);
  return [replace(core, other ? asOperand(file, other) : 'false')];
}

export function negate(file: ParsedFile, operand: Expression): TextEdit {
  const isNegation = operand.kind === 'unary' && operand.op === '!';
  return replace(operand, isNegation ? sourceOf(file, operand.operand) : `!${asOperand(file, operand)}`);
}

/** The gate is a junction already. */
export function changeJunction(file: ParsedFile, gate: GateSyntax, kind: Junction): TextEdit[] {
  const { whole, core, operands } = gate;
  const op = OPERATORS[kind];
  const isInverted = kind === 'NAND' || kind === 'NOR';
  // Without parentheses, a gate would merge with a neighbour that comes to have its operator.
  const enclosing = (each: Expression): TextEdit[] =>
    isTight(each) ? [] : [insert(each.span.start, '('), insert(each.span.end, ')')];
  const free = operands.filter((each) => freeInputOf({ ...gate, operands: [each] }));
  const wasInverted = whole !== core;
  return [
    ...(isInverted && !wasInverted ? [insert(core.span.start, '!')] : []),
    ...(wasInverted && !isInverted ? [replace(tokenBefore(file, core), '')] : []),
    ...enclosing(core),
    ...operands.filter((each) => each.kind === 'logic').flatMap(enclosing),
    ...operands.slice(0, -1).map((operand) => replace(tokenAfter(file, operand), op)),
    ...free.map((constant) => replace(constant, String(op === '&&'))),
  ];
}

/** The mask goes around the gate, so that it overrides it and rules out no causes. */
export function addMask(file: ParsedFile, source: string, { id, equation }: LogicNode): TextEdit[] {
  if (!equation) return [addConstraint(file, `${id} == (${source} ? false : false)`)];
  const { start, end } = equation.value.span;
  return [insert(start, `(${source} ? false : `), insert(end, ')')];
}

export function removeMask(file: ParsedFile, { syntax }: Mask): TextEdit {
  return replace(syntax, asOperand(file, syntax.ifFalse));
}
