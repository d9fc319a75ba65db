import { LIMITS } from '../../language/limits.ts';
import { problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';
import { constant, type Expr, share, variable } from '../../model/expr.ts';
import { quoted } from '../../model/wording.ts';
import { comparison, connection, inverse } from './build.ts';
import { firstValue, isBetween, mismatch, rangeOf, unionOf } from './choices.ts';
import { anyFault, type Fault, faultAt, faultUnder, prefixesOf } from './faults.ts';
import { type Entity, type Instance, isPath, type Names } from './names.ts';
import { apply, wholeNumber } from './operators.ts';
import { type Signals, valueOfSignal } from './signals.ts';
import type { Node } from './syntax.ts';
import { describeKind, NO, symbol, truth, type Truth, type Value, wholeConstant, YES } from './values.ts';
import { wordConstant } from './words.ts';

export const SELECTOR = '_process_selector_';

/** Where an expression first reads what not every place may. */
export interface Uses {
  input?: Span;
  next?: Span;
}

interface Known {
  value: Value;
  uses: Uses;
}

/** A chain of definitions this long is worked off from its far end, to spare the stack. */
const MOST_DEPTH = 4 * LIMITS.nesting;

class TooDeep extends Error {
  readonly resume: () => unknown;

  constructor(resume: () => unknown) {
    super();
    this.resume = resume;
  }
}

/** Gives expressions their types and meanings. */
export class Compiler {
  private readonly names: Names;
  private readonly signals: Signals;
  private readonly known = [new Map<Entity, Known>(), new Map<Entity, Known>()];
  private readonly underWay = new Set<Entity>();
  private uses: Uses = {};
  private depth = 0;

  constructor(names: Names, signals: Signals) {
    this.names = names;
    this.signals = signals;
  }

  compile(node: Node, instance: Instance): Known {
    const outer = this.uses;
    const pending: (() => unknown)[] = [];
    try {
      while (this.depth === 0) {
        try {
          if (pending.length === 0) return this.tracked(() => this.valueOf(node, instance, false));
          pending.at(-1)!();
          pending.pop();
        } catch (error) {
          if (!(error instanceof TooDeep)) throw error;
          if (pending.push(error.resume) > this.names.entities.size) {
            throw problem('circular', node.span, 'This depends on definitions that depend on themselves.');
          }
        }
      }
      return this.tracked(() => this.valueOf(node, instance, false));
    } finally {
      this.uses = outer;
    }
  }

  private tracked(work: () => Value): Known {
    const outer = this.uses;
    const uses = (this.uses = {});
    const value = work();
    this.uses = outer;
    return { value, uses };
  }

  private valueOf(node: Node, instance: Instance, isNext: boolean): Value {
    this.depth += 1;
    try {
      return isPath(node)
        ? this.valueAt(node, instance, isNext)
        : this.valueOfOperation(node, instance, isNext);
    } finally {
      this.depth -= 1;
    }
  }

  private valueOfOperation(node: Node, instance: Instance, isNext: boolean): Value {
    const { op, span } = node;
    if (node.isTemporal) throw problem('type', span, 'A temporal operator cannot stand here.');
    if (op === 'next') {
      if (isNext) throw problem('type', span, '‘next’ cannot stand within ‘next’.');
      this.uses.next ??= span;
    }
    const operands = node.operands.map((operand) => this.valueOf(operand, instance, isNext || op === 'next'));
    switch (op) {
      case 'TRUE':
      case 'FALSE':
        return op === 'TRUE' ? YES : NO;
      case 'number':
        if (Number(node.text) > 2 ** 31) throw problem('type', span, 'This does not fit in 32 bits.');
        return wholeConstant(Number(node.text));
      case 'word':
        return wordConstant(node);
      case 'next':
        return operands[0];
      case 'set':
      case 'union':
        return unionOf(span, operands);
      case '..': {
        const [min, max] = operands.map((operand, i) => wholeNumber(node.operands[i], operand));
        if (min > max) throw problem('type', span, 'This range is empty.');
        return rangeOf(min, max);
      }
      case 'array':
        return { kind: 'array', low: 0, high: operands.length - 1, at: (index) => operands[index] };
      case '?':
        return caseOf({ ...node, operands: [...node.operands.slice(0, 2), node] }, [
          operands[0],
          operands[1],
          YES,
          operands[2],
        ]);
      case 'case':
        return caseOf(node, operands);
      default:
        return apply(node, operands);
    }
  }

  private valueAt(node: Node, instance: Instance, isNext: boolean): Value {
    const { names } = this;
    const name = names.nameOf(node, instance);
    const entity = name === undefined ? undefined : names.entities.get(name);
    const written = dottedName(node);
    if (written !== undefined && names.constants.has(written)) {
      if (!entity) return symbol(written);
      throw problem(
        'ambiguous',
        node.span,
        `${quoted(written)} is both a constant of an enum and a name of this module.`,
      );
    }
    if (entity) return this.valueOfEntity(entity, node.span, isNext);
    if (node.op !== 'index') throw names.unknown(node, name ?? node.text!, instance);
    const [row, index] = node.operands.map((operand) => this.valueOf(operand, instance, isNext));
    return elementOf(node.span, row, index);
  }

  private valueOfEntity(entity: Entity, span: Span, isNext: boolean): Value {
    if (entity.kind === 'instance') {
      throw problem(
        'type',
        span,
        `${quoted(entity.name || 'self')} is an instance of a module, and has no value.`,
      );
    }
    if (entity.kind === 'array') {
      const at = (index: number): Value =>
        this.valueOfEntity(this.names.entities.get(`${entity.name}[${index}]`)!, span, isNext);
      return { ...entity, at };
    }
    const known = this.known[Number(isNext)];
    if (!known.has(entity)) {
      known.set(
        entity,
        this.tracked(() => this.meaningOf(entity, span, isNext)),
      );
    }
    const { value, uses } = known.get(entity)!;
    if (uses.input && isNext) throw problem('type', span, 'An input has no ‘next’ value.');
    if (uses.input) this.uses.input ??= span;
    if (uses.next) this.uses.next ??= span;
    return value;
  }

  private meaningOf(entity: Entity, span: Span, isNext: boolean): Value {
    if (entity.kind !== 'define' && entity.kind !== 'parameter') {
      const signal = this.signals.byName.get(entity.kind === 'running' ? SELECTOR : entity.name)!;
      if (signal.section === 'IVAR') this.uses.input = span;
      return entity.kind === 'running'
        ? truth(this.isRunning(entity.process))
        : valueOfSignal(signal, isNext);
    }
    if (this.underWay.has(entity)) {
      throw problem('circular', entity.span, `${quoted(entity.name)} depends on itself.`);
    }
    if (this.depth > MOST_DEPTH) throw new TooDeep(() => this.valueOfEntity(entity, span, isNext));
    this.underWay.add(entity);
    try {
      const value = this.valueOf(entity.value, entity.instance, isNext);
      return 'expr' in value ? { ...value, expr: share(value.expr) } : value;
    } finally {
      this.underWay.delete(entity);
    }
  }

  isRunning(process: number): Expr {
    return comparison('==', variable(this.signals.byName.get(SELECTOR)!.ids[0]), constant(process));
  }
}

function dottedName({ op, text, operands }: Node): string | undefined {
  const base = op === 'member' ? dottedName(operands[0]) : undefined;
  return op === 'name' ? text : base && `${base}.${text}`;
}

export function asTruth(span: Span, value: Value): Truth & { fault?: Fault } {
  if (value.kind === 'boolean') return value;
  const advice = value.kind === 'integer' ? ' Write TRUE and FALSE for 1 and 0.' : '';
  throw problem('type', span, `This must be a boolean, but it is ${describeKind(value)}.${advice}`);
}

function caseOf({ span, operands: nodes }: Node, operands: readonly Value[]): Value {
  const tests = operands.flatMap((operand, i) => (i % 2 === 0 ? asTruth(nodes[i].span, operand) : []));
  const conditions = tests.map(({ expr }) => share(expr));
  const value = firstValue(
    span,
    conditions,
    operands.filter((_, i) => i % 2 === 1),
  );
  const unmet = tests.some(({ fault }) => fault) ? prefixesOf(conditions.map(inverse)) : [];
  const fault = anyFault([
    ...tests.map((test, i) => test.fault && faultUnder(unmet[i], test.fault)),
    faultAt(span, 'No branch of this case applies', inverse(connection('or', conditions))),
    value.fault,
  ]);
  return { ...value, fault };
}

function elementOf(span: Span, row: Value, index: Value): Value {
  if (row.kind !== 'array' || index.kind !== 'integer') throw mismatch(span, '‘[…]’', row, index);
  const { low, high } = row;
  const [first, last] = [Math.min(Math.max(low, index.min), high), Math.max(Math.min(high, index.max), low)];
  const expr = share(index.expr);
  const positions = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const value = firstValue(
    span,
    positions.map((at) => comparison('==', expr, constant(at))),
    positions.map(row.at),
  );
  const outside = faultAt(
    span,
    `This index is outside ${low}..${high}`,
    inverse(isBetween(index, low, high)),
  );
  return { ...value, fault: anyFault([row.fault, index.fault, outside, value.fault]) };
}
