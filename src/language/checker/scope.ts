import type { Span } from '../../model/diagnostic.ts';
import type { Slot } from '../../model/model.ts';
import type { DeclarationOf, Expression, Name, Parameter } from '../syntax/tree.ts';
import type { Type, Typed } from './typed.ts';

/** Something that a name stands for, as the editor sees it. */
export interface Definition {
  name: Name;
  /** `input`, `event`, `state`, `value` and so on. */
  sort: string;
  /** The text to show on hover. */
  source: Span;
}

/** A constant, a define, or the argument of a component. It is checked where it is used. */
export interface Alias extends Definition {
  kind: 'alias';
  value: Expression;
  scope: Scope;
  /** For a define that is used as a function. */
  parameters?: Parameter[];
}

export interface Signature {
  slots: Slot[];
  parameters: Entities['local'][];
  /** Each as its name is read in the operation, and as the variables that hold it afterwards. */
  results: { local: Entities['local']; stored: Typed; isFresh: boolean }[];
}

interface Entities {
  variable: Definition & { kind: 'variable'; resolve: () => Typed };
  local: Definition & { kind: 'local'; value: Typed };
  alias: Alias;
  part: Definition & { kind: 'part'; members: Scope };
  type: Definition & { kind: 'type'; resolve: () => Type };
  action: Definition & { kind: 'action'; index: number; signature: () => Signature };
  component: Definition & { kind: 'component'; syntax: DeclarationOf<'component'>; scope: Scope };
  label: Definition & { kind: 'label' };
}

export type Entity = Entities[keyof Entities];
export type EntityOf<Kind extends keyof Entities> = Entities[Kind];

/** Names clash only within one of these, so an operation `Open` and a goal `Open` can coexist. */
export type Namespace = 'value' | 'type' | 'call' | 'component' | 'goal' | 'constraint' | 'fault';

export class Scope {
  readonly parent?: Scope;
  /** Goes before the names declared here: `first.` in the part `first`. */
  readonly prefix: string;
  private readonly namespaces = new Map<Namespace, Map<string, Entity>>();

  constructor(parent?: Scope, prefix = parent?.prefix ?? '') {
    this.parent = parent;
    this.prefix = prefix;
  }

  add(namespace: Namespace, entity: Entity): void {
    const entities = this.namespaces.get(namespace) ?? new Map<string, Entity>();
    this.namespaces.set(namespace, entities.set(entity.name.text, entity));
  }

  own(namespace: Namespace, name: string): Entity | undefined {
    return this.namespaces.get(namespace)?.get(name);
  }

  find(namespace: Namespace, name: string): Entity | undefined {
    return this.own(namespace, name) ?? this.parent?.find(namespace, name);
  }

  ownEntities(namespace: Namespace): Entity[] {
    return [...(this.namespaces.get(namespace)?.values() ?? [])];
  }

  visible(namespace: Namespace): Entity[] {
    return [...this.ownEntities(namespace), ...(this.parent?.visible(namespace) ?? [])];
  }
}

export function namesOf(definitions: readonly Definition[]): string[] {
  return definitions.map((definition) => definition.name.text);
}
