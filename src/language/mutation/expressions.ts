// Changes to expressions are proposed by their form alone. The checker then drops those whose types do not fit.

import type { MutationKind } from '../../model/faults.ts';
import { quoted } from '../../model/wording.ts';
import type { Context } from '../checker/context.ts';
import type { Expression, ExpressionOf, Member } from '../syntax/tree.ts';
import { alternativesTo, type Change, without } from './change.ts';

/** What may stand in place of an expression. */
interface Variant {
  syntax: Expression;
  text: string;
}

const NEIGHBOURS: Record<string, string | undefined> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
/** Where the bound moves so that the comparison errs on the other side than with its neighbour. */
const OTHER_SIDE: Record<string, '+' | '-'> = { '<': '-', '<=': '+', '>': '+', '>=': '-' };
const COUNTERPARTS: Record<string, string | undefined> = { '==': '!=', '!=': '==', '+': '-', '-': '+' };

export class ExpressionChanges {
  private readonly context: Context;

  constructor(context: Context) {
    this.context = context;
  }

  /** The condition turned round, and the changes inside it. */
  ofCondition(condition: Expression, kind: MutationKind): Change[] {
    const isTurnedInside = condition.kind === 'binary' && COUNTERPARTS[condition.op] !== undefined;
    const turned = isTurnedInside || condition.kind === 'unary' ? [] : [this.negated(condition)];
    return [...this.replacing(condition, turned, kind), ...this.inside(condition, kind)];
  }

  /** Another value, and the changes inside the expression. */
  ofValue(value: Expression, kind: MutationKind): Change[] {
    if (value.kind === 'conditional' || value.kind === 'record') return this.inside(value, kind);
    const others = this.otherConstants(value) ?? [this.shifted(value, '+'), this.shifted(value, '-')];
    const isConstant = value.kind === 'boolean' || value.kind === 'number' || this.otherConstants(value);
    return [...this.replacing(value, others, kind), ...(isConstant ? [] : this.ofCondition(value, kind))];
  }

  /** For a constraint or a post-condition, where `==` gives a value and is not a question. */
  ofDemand(demand: Expression, kind: MutationKind): Change[] {
    if (demand.kind === 'logic' && demand.op === '&&') {
      return demand.operands.flatMap((operand) => this.ofDemand(operand, kind));
    }
    if (demand.kind === 'quantifier' && demand.op === 'all') return this.ofDemand(demand.body, kind);
    if (demand.kind === 'binary' && (demand.op === '==' || demand.op === '<->')) {
      return this.ofValue(demand.right, kind);
    }
    if (demand.kind === 'binary' && demand.op === '->') {
      return [...this.ofCondition(demand.left, kind), ...this.ofDemand(demand.right, kind)];
    }
    return demand.kind === 'table' ? this.inside(demand, kind) : this.ofCondition(demand, kind);
  }

  private inside(node: Expression, kind: MutationKind): Change[] {
    switch (node.kind) {
      case 'logic':
        return [
          ...this.ofConnective(node, kind),
          ...node.operands.flatMap((each) => this.inside(each, kind)),
        ];
      case 'unary':
        return [
          ...this.replacing(node, [this.unchanged(node.operand)], kind),
          ...this.inside(node.operand, kind),
        ];
      case 'binary':
        return [
          ...this.ofOperator(node, kind),
          ...this.inside(node.left, kind),
          ...this.inside(node.right, kind),
        ];
      case 'conditional':
        return [
          ...this.ofCondition(node.condition, kind),
          ...this.ofValue(node.ifTrue, kind),
          ...this.ofValue(node.ifFalse, kind),
        ];
      case 'record':
        return node.fields.flatMap(({ value }) => this.ofValue(value, kind));
      case 'call':
        return node.args.flatMap((each) => this.inside(each, kind));
      case 'quantifier':
        return this.inside(node.body, kind);
      case 'in':
        return node.set.kind === 'members' ? this.ofMembers(node.set.members, kind) : [];
      case 'table':
        return node.rows.flatMap(({ cells }) =>
          cells.flatMap((members) => this.ofMembers(members ?? [], kind)),
        );
      default:
        return [];
    }
  }

  private ofMembers(members: readonly Member[], kind: MutationKind): Change[] {
    return members.flatMap(({ low, high }) =>
      high ? [low, high].flatMap((end) => this.ofValue(end, 'boundary')) : this.ofValue(low, kind),
    );
  }

  private ofConnective(node: ExpressionOf<'logic'>, kind: MutationKind): Change[] {
    const op = node.op === '&&' ? '||' : '&&';
    const text = node.operands.map((each) => this.context.textOf(each)).join(` ${op} `);
    const lacking = node.operands.map((operand): Change => {
      const fields = { operands: without(node.operands, operand) };
      return { kind, text: `without ${this.context.quote(operand)}`, span: operand.span, node, fields };
    });
    return [...lacking, ...this.replacing(node, [{ syntax: { ...node, op }, text }], kind)];
  }

  private ofOperator(node: ExpressionOf<'binary'>, kind: MutationKind): Change[] {
    const variant = (op: string, right = this.unchanged(node.right)): Variant => ({
      syntax: { ...node, op, right: right.syntax },
      text: `${this.context.textOf(node.left)} ${op} ${right.text}`,
    });
    const [neighbour, counterpart] = [NEIGHBOURS[node.op], COUNTERPARTS[node.op]];
    if (neighbour) {
      const moved = variant(node.op, this.shifted(node.right, OTHER_SIDE[node.op]));
      return this.replacing(node, [variant(neighbour), moved], 'boundary');
    }
    if (!counterpart) return [];
    const isOnNumbers = (node.op === '==' || node.op === '!=') && !this.otherConstants(node.right);
    // Adding 0 keeps enums out, which have an order too.
    const number = { ...this.unchanged(node.right), syntax: sumOf(node.right, '+', 0) };
    const oneSided = (node.op === '==' ? ['<=', '>='] : ['<', '>']).map((op) => variant(op, number));
    return [
      ...this.replacing(node, [variant(counterpart)], kind),
      ...this.replacing(node, isOnNumbers ? oneSided : [], 'boundary'),
    ];
  }

  /** For a truth value, a value of an enum, or a state. */
  private otherConstants(node: Expression): Variant[] | undefined {
    if (node.kind === 'boolean') {
      return [{ syntax: { ...node, value: !node.value }, text: String(!node.value) }];
    }
    if (node.kind !== 'path') return undefined;
    const last = node.path.at(-1)!;
    const owners = this.context.ownersOf.get(last.text);
    const names = owners?.flatMap((type) =>
      type.kind === 'enum' ? alternativesTo(last.text, type.values) : [],
    );
    return (
      names &&
      [...new Set(names)].map((text) => ({
        syntax: { ...node, path: node.path.with(-1, { ...last, text }) },
        text,
      }))
    );
  }

  private unchanged(node: Expression): Variant {
    return { syntax: { ...node }, text: this.context.textOf(node) };
  }

  private shifted(node: Expression, op: '+' | '-'): Variant {
    const text =
      node.kind === 'number' ? String(node.value + Number(`${op}1`)) : `${this.context.textOf(node)} ${op} 1`;
    return { syntax: sumOf(node, op, 1), text };
  }

  private negated(node: Expression): Variant {
    const text = this.context.textOf(node);
    const isWord =
      hasBrackets(node) || ['path', 'index', 'field', 'call', 'prime', 'boolean'].includes(node.kind);
    return { syntax: negationOf(node), text: isWord ? `!${text}` : `!(${text})` };
  }

  private replacing(node: Expression, variants: readonly Variant[], kind: MutationKind): Change[] {
    const isBracketed = hasBrackets(node);
    const before = isBracketed
      ? this.context.textOf(node).replace(/^\(|\)$/g, '')
      : this.context.textOf(node);
    return variants.map(({ syntax, text }) => ({
      kind,
      text: `${quoted(before)} becomes ${quoted(text)}`,
      span: node.span,
      written: isBracketed ? `(${text})` : text,
      node,
      fields: syntax,
    }));
  }
}

/** The span of an expression takes in the brackets around it. */
function hasBrackets(node: Expression): boolean {
  const first = node.kind === 'binary' ? node.left : node.kind === 'logic' ? node.operands[0] : node;
  return first.span.start > node.span.start;
}

// These hold a copy of the node, because the node itself is overwritten with what they give.

export function negationOf(node: Expression): Expression {
  return { kind: 'unary', op: '!', operand: { ...node }, span: node.span };
}

function sumOf(node: Expression, op: '+' | '-', value: number): Expression {
  const { span } = node;
  return { kind: 'binary', op, left: { ...node }, right: { kind: 'number', value, span }, span };
}
