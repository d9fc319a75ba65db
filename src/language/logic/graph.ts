import type { NodePath } from '../edits/positions.ts';
import type { ConstraintSyntax } from '../edits/relations.ts';
import type { VariableSyntax } from '../edits/variables.ts';
import type { DeclarationOf, Expression, ExpressionOf } from '../syntax/tree.ts';

// A Boolean cause-effect graph as it is written, with the piece of text behind each thing that is drawn.

/** `PLAIN` passes on its one input, and `OTHER` is any expression that has no symbol. */
export type GateKind = 'AND' | 'OR' | 'NAND' | 'NOR' | 'XOR' | 'XNOR' | 'IMPLIES' | 'PLAIN' | 'OTHER';

export interface GateSyntax {
  kind: GateKind;
  /** Without the masks around it. */
  whole: Expression;
  /** Also without the `!` of a NAND or a NOR. */
  core: Expression;
  /** Constants among them stand for inputs that are not connected yet. */
  operands: Expression[];
}

/** One of the conditions that `&&` joins in a constraint, or all of it. */
export interface Statement {
  constraint: ConstraintSyntax;
  expression: Expression;
}

export interface LogicNode {
  /** For a node with a name, that name as source text. */
  id: string;
  path: NodePath;
  role: 'cause' | 'effect' | 'intermediate' | 'nested';
  variable?: VariableSyntax;
  definition?: DeclarationOf<'definition'>;
  /** The equation that gives a variable its gate, and the side of it that has the gate and its masks. */
  equation?: Statement & { value: Expression };
  gate?: GateSyntax;
}

export interface Wire {
  id: string;
  source: string;
  target: string;
  isNegated: boolean;
  /** Absent for an input of an `OTHER` gate. */
  operand?: Expression;
}

/** The source forces the target to be false. */
export interface Mask {
  id: string;
  source: string;
  target: string;
  syntax: ExpressionOf<'conditional'>;
}

/** Myers' exclusive, inclusive, one-only and requires, and `C` for any other constraint. */
export type RuleKind = 'E' | 'I' | 'O' | 'R' | 'C';

export interface CauseRule extends Statement {
  id: string;
  path: NodePath;
  kind: RuleKind;
  /** For `R`, the first requires the second. */
  members: string[];
}

export interface LogicGraph {
  nodes: Map<string, LogicNode>;
  wires: Wire[];
  masks: Mask[];
  rules: CauseRule[];
}

export function membershipId(rule: CauseRule, member: string): string {
  return `${member} in ${rule.id}`;
}

/** Whether values flow from one node to the other. */
export function reaches({ wires, masks }: LogicGraph, from: string, to: string): boolean {
  const links = [...wires, ...masks];
  const reached = new Set([from]);
  for (const id of reached) for (const { source, target } of links) if (source === id) reached.add(target);
  return reached.has(to);
}

export function withoutNegations(expression: Expression): { core: Expression; isNegated: boolean } {
  if (expression.kind !== 'unary' || expression.op !== '!') return { core: expression, isNegated: false };
  const { core, isNegated } = withoutNegations(expression.operand);
  return { core, isNegated: !isNegated };
}
