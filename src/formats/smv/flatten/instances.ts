import { LIMITS, pastLimit } from '../../../language/limits.ts';
import { nearest, problem } from '../../../language/problem.ts';
import type { Span } from '../../../model/diagnostic.ts';
import { countOf, quoted } from '../../../model/wording.ts';
import type { Item, Module, TypeNode } from '../syntax.ts';
import { ambiguity, type Instance, type Names } from './names.ts';

/** A declaration, in one use of its module. */
export interface PlacedItem {
  item: Item;
  instance: Instance;
}

/** Writes out `main` and the modules that it uses. Variables are left undeclared, as their types may need any definition. */
export class Instances {
  readonly main: Module;
  readonly processes = ['main'];
  readonly items: PlacedItem[] = [];
  private readonly modules = new Map<string, Module>();
  private readonly names: Names;

  /** `start` is where to report that there is no `main`. */
  constructor(modules: readonly Module[], names: Names, start: Span) {
    this.names = names;
    for (const module of modules) {
      if (this.modules.has(module.name)) {
        throw problem('duplicate', module.span, `There is already a module ${quoted(module.name)}.`);
      }
      this.modules.set(module.name, module);
    }
    const main = this.modules.get('main');
    if (!main) throw problem('unknown-name', start, 'An SMV file needs a ‘MODULE main’.');
    if (main.parameters.length > 0) throw problem('arity', main.span, '‘main’ cannot have parameters.');
    this.main = main;

    const root = { prefix: '', process: 0 };
    names.declare({ kind: 'instance', name: '', span: main.span, instance: root });
    this.include(main, root, [main]);
    if (this.hasProcesses) names.declare({ kind: 'running', name: 'running', process: 0, span: main.span });
    for (const { item, instance } of this.items) {
      if (item.kind !== 'define') continue;
      names.declare({ ...item, name: names.declaredName(item.target, instance), instance });
    }
  }

  get hasProcesses(): boolean {
    return this.processes.length > 1;
  }

  private moduleNamed(name: string, span: Span, argumentCount: number, within: readonly Module[]): Module {
    const module = this.modules.get(name);
    if (!module) throw problem('unknown-name', span, this.describeMissing(name));
    if (within.includes(module)) {
      throw problem('circular', span, `The module ${quoted(name)} contains itself.`);
    }
    if (within.length > LIMITS.nesting) {
      throw pastLimit(span, LIMITS.nesting, 'modules within each other');
    }
    if (argumentCount !== module.parameters.length) {
      throw problem('arity', span, `${quoted(name)} takes ${countOf(module.parameters.length, 'argument')}.`);
    }
    return module;
  }

  private describeMissing(name: string): string {
    if (name === 'integer' || name === 'real') {
      return `NuSMV has no type ${quoted(name)}. Give a range, as in 0..100.`;
    }
    const guess = nearest(name, [...this.modules.keys(), 'boolean']);
    return `There is no module ${quoted(name)}.${guess ? ` Did you mean ${quoted(guess)}?` : ''}`;
  }

  private include({ items }: Module, instance: Instance, within: readonly Module[]): void {
    for (const item of items) {
      if (this.items.push({ item, instance }) > LIMITS.expressionNodes) {
        throw pastLimit(item.span, LIMITS.expressionNodes, 'declarations, with modules written out');
      }
      if (item.kind === 'variable') this.checkName(item, instance);
      for (const name of constantsIn(item)) this.names.constants.add(name);
      if (item.kind === 'isa') {
        const module = this.moduleNamed(item.module, item.span, 0, within);
        this.include(module, instance, [...within, module]);
      } else if (item.kind === 'variable' && item.type.kind === 'instance') {
        if (item.section !== 'VAR') {
          throw problem('type', item.span, 'Only VAR can hold an instance of a module.');
        }
        this.instantiate(this.names.declaredName(item.target, instance), item.type, instance, within);
      }
    }
  }

  /** NuSMV refuses the name of a constant that it has met so far. One that comes later clashes only where it is used. */
  private checkName({ target, type }: Item & { kind: 'variable' }, { prefix }: Instance): void {
    const isChecked = prefix === '' || (type.kind !== 'instance' && type.kind !== 'array');
    if (isChecked && target.op === 'name' && this.names.constants.has(target.text!)) {
      throw ambiguity(target.span, target.text!);
    }
  }

  private instantiate(
    name: string,
    type: TypeNode & { kind: 'instance' },
    parent: Instance,
    within: readonly Module[],
  ): void {
    const { names } = this;
    const { span, args, isProcess } = type;
    const module = this.moduleNamed(type.module, span, args.length, within);
    const process = isProcess ? this.processes.push(name) - 1 : parent.process;
    const instance = { prefix: `${name}.`, process };
    names.declare({ kind: 'instance', name, span, instance });
    if (isProcess) names.declare({ kind: 'running', name: `${name}.running`, process, span });
    for (const [i, value] of args.entries()) {
      const parameter = instance.prefix + module.parameters[i];
      names.declare({ kind: 'parameter', name: parameter, value, instance: parent, span: value.span });
    }
    this.include(module, instance, [...within, module]);
  }
}

function constantsIn(item: Item): string[] {
  if (item.kind !== 'variable') return item.kind === 'constants' ? item.names : [];
  let { type } = item;
  while (type.kind === 'array') type = type.element;
  return type.kind === 'enum' ? type.members.filter((member) => typeof member === 'string') : [];
}
