import { dependencyOrder } from '../../model/dependency-order.ts';
import { type Expr, nodesOf, variable, variablesIn } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { idsWhere, idsWithRole } from '../../model/queries.ts';
import { AND, Circuit, type Gate, NO_NODE, SOURCE, type Wire, XOR } from './circuit.ts';
import { equationsOf } from './recognise.ts';

export interface Compiled {
  circuit: Circuit;
  /** By variable. Each has a node to itself, which can be stuck; that of a machine has none. */
  nodes: number[];
}

/** Undefined unless the model is a deterministic Boolean circuit. */
export function compile(model: Model): Compiled | undefined {
  const equations = equationsOf(model);
  if (!equations) return undefined;
  const { values, nextValues, initialValues } = equations;
  const stored = idsWhere(model, (each) => each.stored && each.type.kind === 'bool');
  const nextOf = (id: number): Expr => nextValues.get(id) ?? variable(id);
  if (!nodesOf([...values.values(), ...stored.map(nextOf)]).every((expr) => isLogic(model, expr))) {
    return undefined;
  }
  const needs = model.variables.map((_, id) => (values.has(id) ? [...variablesIn([values.get(id)!])] : []));
  const { order, loop } = dependencyOrder(needs);
  if (loop) return undefined;

  const nodes = model.variables.map(() => NO_NODE);
  const builder = new Builder(nodes);
  for (const id of order) {
    if (model.variables[id].type.kind === 'bool') nodes[id] = builder.addNode(values.get(id));
  }
  const registers = stored.map((id) => ({
    node: nodes[id],
    next: builder.addNode(nextOf(id)),
    initial: initialValues.get(id)!,
  }));
  const inputs = idsWithRole(model, 'input').map((id) => nodes[id]);
  const outputs = idsWithRole(model, 'output').map((id) => nodes[id]);
  return { circuit: new Circuit(builder.gates, { inputs, outputs, registers }), nodes };
}

function isLogic({ variables }: Model, expr: Expr): boolean {
  if (expr.kind === 'constant') return expr.value === 0 || expr.value === 1;
  if (expr.kind === 'variable') return variables[expr.id].type.kind === 'bool';
  if (expr.kind === 'compare') return expr.op === '==' || expr.op === '!=';
  return ['not', 'and', 'or', 'choice', 'shared'].includes(expr.kind);
}

function allOf(operands: Wire[]): Gate {
  return { kind: AND, operands, isInverted: false };
}

function anyOf(operands: Wire[]): Gate {
  return { kind: AND, operands: operands.map((wire) => wire ^ 1), isInverted: true };
}

/** It recurses only within one expression, whose depth the checker limits. */
class Builder {
  readonly gates: Gate[] = [];
  private readonly nodes: readonly number[];
  private readonly sharedWires = new Map<Expr, Wire>();

  constructor(nodes: readonly number[]) {
    this.nodes = nodes;
  }

  /** A new node with that value, or else a source. */
  addNode(value?: Expr): number {
    return this.add(value ? this.gateFor(value) : { kind: SOURCE, operands: [], isInverted: false }) >> 1;
  }

  private add(gate: Gate): Wire {
    return 2 * (this.gates.push(gate) - 1);
  }

  private wireFor(expr: Expr): Wire {
    if (expr.kind === 'variable') return 2 * this.nodes[expr.id];
    if (expr.kind === 'not') return this.wireFor(expr.operand) ^ 1;
    if (expr.kind !== 'shared') return this.add(this.gateFor(expr));
    if (!this.sharedWires.has(expr)) this.sharedWires.set(expr, this.wireFor(expr.value));
    return this.sharedWires.get(expr)!;
  }

  private gateFor(expr: Expr): Gate {
    const wiresFor = (operands: Expr[]): Wire[] => operands.map((operand) => this.wireFor(operand));
    switch (expr.kind) {
      case 'constant':
        return expr.value === 1 ? allOf([]) : anyOf([]);
      case 'not': {
        const gate = this.gateFor(expr.operand);
        return { ...gate, isInverted: !gate.isInverted };
      }
      case 'and':
        return allOf(wiresFor(expr.operands));
      case 'or':
        return anyOf(wiresFor(expr.operands));
      case 'compare':
        return { kind: XOR, operands: wiresFor([expr.left, expr.right]), isInverted: expr.op === '==' };
      case 'choice': {
        const [condition, ifTrue, ifFalse] = wiresFor([expr.condition, expr.ifTrue, expr.ifFalse]);
        return anyOf([this.add(allOf([condition, ifTrue])), this.add(allOf([condition ^ 1, ifFalse]))]);
      }
      default:
        return allOf([this.wireFor(expr)]);
    }
  }
}
