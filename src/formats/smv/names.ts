import { LIMITS } from '../../language/limits.ts';
import { nearest, problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';
import { countOf, quoted } from '../../model/wording.ts';
import type { Item, Module, Node, Section, TypeNode } from './syntax.ts';

/** One use of a module. */
export interface Instance {
  /** Its name and a dot; empty for `main`. */
  prefix: string;
  /** The position among the processes of the one that it belongs to. */
  process: number;
}

export type Entity = { name: string; span: Span } & (
  | { kind: 'variable'; section: Section; type: TypeNode; instance: Instance }
  | { kind: 'array'; low: number; high: number }
  | { kind: 'define' | 'parameter'; value: Node; instance: Instance }
  | { kind: 'instance'; instance: Instance }
  | { kind: 'running'; process: number }
);

export function isPath({ op }: Node): boolean {
  return op === 'name' || op === 'member' || op === 'index';
}

/** The instances of a model's modules, with everything that they declare under its full name. */
export class Names {
  readonly entities = new Map<string, Entity>();
  readonly constants = new Set<string>();
  readonly processes = ['main'];
  readonly items: { item: Item; instance: Instance }[] = [];
  private readonly modules = new Map<string, Module>();
  /** The value of a constant expression, or undefined if it is none. */
  private readonly numberIn: (node: Node, instance: Instance) => number | undefined;
  private aliasDepth = 0;

  constructor(modules: readonly Module[], numberIn: Names['numberIn']) {
    this.numberIn = numberIn;
    for (const module of modules) {
      if (this.modules.has(module.name)) {
        throw problem('duplicate', module.span, `There is already a module ${quoted(module.name)}.`);
      }
      this.modules.set(module.name, module);
    }
  }

  /** `start` is where to report that there is no `main`. Arrays are left to `declareVariable`, as their bounds may be defined later. */
  instantiateMain(start: Span): void {
    const main = this.modules.get('main');
    if (!main) throw problem('unknown-name', start, 'An SMV file needs a ‘MODULE main’.');
    if (main.parameters.length > 0) throw problem('arity', main.span, '‘main’ cannot have parameters.');
    const instance = { prefix: '', process: 0 };
    this.entities.set('', { kind: 'instance', name: '', span: main.span, instance });
    this.include(main, instance, [main]);
    if (this.processes.length > 1) {
      this.declare({ kind: 'running', name: 'running', process: 0, span: main.span });
    }
    for (const { item, instance: owner } of this.items) {
      if (item.kind === 'define') {
        this.declare({ ...item, name: this.nameOf(item.target, owner, true)!, instance: owner });
      }
    }
  }

  declare(entity: Entity): void {
    if (this.entities.has(entity.name)) {
      throw problem('duplicate', entity.span, `${quoted(entity.name)} is declared twice.`);
    }
    if (this.entities.size > 10 * LIMITS.variables) {
      throw problem('limit', entity.span, `This passes the limit of ${10 * LIMITS.variables} names.`);
    }
    this.entities.set(entity.name, entity);
  }

  /** The full name that a path stands for, whether or not it is declared. Undefined if an index is not constant. */
  nameOf(node: Node, instance: Instance, isDeclaration = false): string | undefined {
    if (!isPath(node)) return undefined;
    let name: string;
    if (node.op === 'name') {
      name = node.text === 'self' ? instance.prefix.slice(0, -1) : instance.prefix + node.text!;
    } else {
      const base = this.nameOf(node.operands[0], instance);
      const index = node.op === 'index' ? this.numberIn(node.operands[1], instance) : 0;
      if (base === undefined || index === undefined) return undefined;
      name = node.op === 'index' ? `${base}[${index}]` : base ? `${base}.${node.text}` : node.text!;
    }
    const entity = this.entities.get(name);
    return entity?.kind === 'parameter' && !isDeclaration ? (this.aliasOf(entity) ?? name) : name;
  }

  unknown(node: Node, name: string, { prefix }: Instance): Error {
    const local = (full: string): string => (full.startsWith(prefix) ? full.slice(prefix.length) : full);
    const guess = nearest(local(name), [...[...this.entities.keys()].map(local), ...this.constants]);
    const advice =
      name.includes('-') && !guess
        ? ' A minus sign needs a space before it.'
        : guess
          ? ` Did you mean ${quoted(guess)}?`
          : '';
    return problem('unknown-name', node.span, `${quoted(local(name))} is not declared.${advice}`);
  }

  /** An argument that is a path is passed by reference. */
  private aliasOf({
    value,
    instance,
    name,
    span,
  }: Entity & { kind: 'define' | 'parameter' }): string | undefined {
    if (value.op === 'name' && this.constants.has(value.text!)) return undefined;
    if (this.aliasDepth > LIMITS.nesting) {
      throw problem('circular', span, `${quoted(name)} depends on itself.`);
    }
    this.aliasDepth += 1;
    try {
      return this.nameOf(value, instance);
    } finally {
      this.aliasDepth -= 1;
    }
  }

  private moduleNamed(name: string, span: Span, within: readonly Module[]): Module {
    const module = this.modules.get(name);
    if (within.includes(module!)) {
      throw problem('circular', span, `The module ${quoted(name)} contains itself.`);
    }
    if (within.length > LIMITS.nesting) {
      throw problem('limit', span, `This passes the limit of ${LIMITS.nesting} modules within each other.`);
    }
    if (module) return module;
    const isInfinite = name === 'integer' || name === 'real';
    throw problem(
      'unknown-name',
      span,
      isInfinite
        ? `NuSMV has no type ${quoted(name)}. Give a range, as in 0..100.`
        : `There is no module ${quoted(name)}.`,
    );
  }

  private include({ items }: Module, instance: Instance, within: readonly Module[]): void {
    for (const item of items) {
      if (item.kind === 'isa') {
        const module = this.moduleNamed(item.module, item.span, within);
        this.include(module, instance, [...within, module]);
      } else if (item.kind === 'variable' && item.type.kind === 'instance') {
        if (item.section !== 'VAR') {
          throw problem('type', item.span, 'Only VAR can hold an instance of a module.');
        }
        this.instantiate(this.nameOf(item.target, instance, true)!, item.type, instance, within);
      } else this.add(item, instance);
    }
  }

  private add(item: Item, instance: Instance): void {
    if (this.items.push({ item, instance }) > LIMITS.expressionNodes) {
      throw problem(
        'limit',
        item.span,
        `This passes the limit of ${LIMITS.expressionNodes} declarations, with modules written out.`,
      );
    }
    let type = item.kind === 'variable' ? item.type : undefined;
    while (type?.kind === 'array') type = type.element;
    const members = type?.kind === 'enum' ? type.members : item.kind === 'constants' ? item.names : [];
    for (const member of members) if (typeof member === 'string') this.constants.add(member);
  }

  private instantiate(
    name: string,
    type: TypeNode & { kind: 'instance' },
    parent: Instance,
    within: readonly Module[],
  ): void {
    const { span, args, isProcess } = type;
    const module = this.moduleNamed(type.module, span, within);
    if (args.length !== module.parameters.length) {
      throw problem(
        'arity',
        span,
        `${quoted(module.name)} takes ${countOf(module.parameters.length, 'argument')}.`,
      );
    }
    const instance = {
      prefix: `${name}.`,
      process: isProcess ? this.processes.push(name) - 1 : parent.process,
    };
    this.declare({ kind: 'instance', name, span, instance });
    if (isProcess) {
      this.declare({ kind: 'running', name: `${name}.running`, process: instance.process, span });
    }
    module.parameters.forEach((parameter, i) =>
      this.declare({
        kind: 'parameter',
        name: instance.prefix + parameter,
        value: args[i],
        instance: parent,
        span: args[i].span,
      }),
    );
    this.include(module, instance, [...within, module]);
  }
}
