import { LIMITS } from '../../language/limits.ts';
import { Problem, problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';
import { constant, type Expr, share, variable } from '../../model/expr.ts';
import { quoted } from '../../model/wording.ts';
import { comparison } from './build.ts';
import { elementOf } from './expressions/choices.ts';
import { apply } from './expressions/operators.ts';
import { type Entity, type Instance, isPath, type Names } from './flatten/names.ts';
import { type Signals, valueOfSignal } from './signals.ts';
import type { Node } from './syntax.ts';
import { symbol, truth, type Value } from './values.ts';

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
const MOST_DEPTH = LIMITS.nesting;

class TooDeep extends Error {
  readonly entity: Entity;
  readonly isNext: boolean;

  constructor(entity: Entity, isNext: boolean) {
    super();
    this.entity = entity;
    this.isNext = isNext;
  }
}

/** Gives expressions their types and meanings. */
export class Compiler {
  private readonly names: Names;
  private readonly signals: Signals;
  /** For the current state, and for the next. */
  private readonly known = [new Map<Entity, Known | Problem>(), new Map<Entity, Known | Problem>()];
  private readonly underWay = new Set<Entity>();
  private uses: Uses = {};
  private depth = 0;

  constructor(names: Names, signals: Signals) {
    this.names = names;
    this.signals = signals;
  }

  compile(node: Node, instance: Instance): Known {
    const work = (): Known => this.tracked(() => this.valueOf(node, instance, false));
    // An index within a name is compiled while another expression is under way.
    if (this.depth > 0) return work();
    for (;;) {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof TooDeep)) throw error;
        this.workOff(error);
      }
    }
  }

  /** Learns a definition that was met too deep in the stack, and before it those that it waits for. */
  private workOff(first: TooDeep): void {
    const pending = [first];
    for (let top = pending.pop(); top; top = pending.pop()) {
      this.underWay.delete(top.entity);
      try {
        this.learn(top.entity, top.isNext);
      } catch (error) {
        if (!(error instanceof TooDeep)) throw error;
        this.underWay.add(top.entity);
        pending.push(top, error);
      }
    }
  }

  /** An error is remembered too, or a long chain that ends in one would be walked once for each link. */
  private learn(entity: Entity, isNext: boolean): Known | Problem {
    const known = this.known[Number(isNext)];
    try {
      if (!known.has(entity)) {
        known.set(
          entity,
          this.tracked(() => this.meaningOf(entity, isNext)),
        );
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      known.set(entity, error);
    }
    return known.get(entity)!;
  }

  private tracked(work: () => Value): Known {
    const outer = this.uses;
    const uses = (this.uses = {});
    try {
      return { value: work(), uses };
    } finally {
      this.uses = outer;
    }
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
    return apply(node, operands);
  }

  private valueAt(node: Node, instance: Instance, isNext: boolean): Value {
    const { names } = this;
    const name = names.nameOf(node, instance);
    const entity = name === undefined ? undefined : names.entities.get(name);
    names.rejectAmbiguity(node, entity);
    const symbolic = names.constantAt(node, entity);
    if (symbolic !== undefined) return symbol(symbolic);
    if (entity) return this.valueOfEntity(entity, node.span, isNext);
    if (name === undefined && node.op === 'member') {
      throw problem('type', node.span, 'Before a dot stands an instance, and any index in it is constant.');
    }
    if (node.op !== 'index') throw names.unknown(node, name!, instance);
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
    const known = this.learn(entity, isNext);
    if (known instanceof Problem) throw known;
    const { value, uses } = known;
    if (uses.input && isNext) throw problem('type', span, 'An input has no ‘next’ value.');
    if (uses.input) this.uses.input ??= span;
    if (uses.next) this.uses.next ??= span;
    return value;
  }

  private meaningOf(entity: Entity, isNext: boolean): Value {
    if (entity.kind !== 'define' && entity.kind !== 'parameter') {
      const signal = this.signals.byName.get(entity.kind === 'running' ? SELECTOR : entity.name)!;
      if (signal.section === 'IVAR') this.uses.input = entity.span;
      return entity.kind === 'running'
        ? truth(this.isRunning(entity.process))
        : valueOfSignal(signal, isNext);
    }
    if (this.underWay.has(entity)) {
      throw problem('circular', entity.span, `${quoted(entity.name)} depends on itself.`);
    }
    if (this.depth > MOST_DEPTH) throw new TooDeep(entity, isNext);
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
