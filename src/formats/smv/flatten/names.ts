import { LIMITS, pastLimit } from '../../../language/limits.ts';
import { nearest, problem } from '../../../language/problem.ts';
import type { Span } from '../../../model/diagnostic.ts';
import { quoted } from '../../../model/wording.ts';
import type { Node } from '../syntax.ts';

/** One use of a module. */
export interface Instance {
  /** Its name and a dot; empty for `main`. */
  prefix: string;
  /** The position among the processes of the one that it belongs to. */
  process: number;
}

export type Entity = { name: string; span: Span } & (
  | { kind: 'variable' }
  | { kind: 'array'; low: number; high: number }
  | { kind: 'define' | 'parameter'; value: Node; instance: Instance }
  | { kind: 'instance'; instance: Instance }
  | { kind: 'running'; process: number }
);

type Definition = Entity & { kind: 'define' | 'parameter' };

export function isPath({ op }: Node): boolean {
  return op === 'name' || op === 'member' || op === 'index';
}

const MOST_NAMES = 10 * LIMITS.variables;

/** Everything that a model declares, under its full name. */
export class Names {
  readonly entities = new Map<string, Entity>();
  readonly constants = new Set<string>();
  /** Each is a constant too, where it means nothing else. */
  readonly processNames = new Set<string>();
  /** The value of an index, or undefined if it is not constant. */
  private readonly indexIn: (node: Node, instance: Instance) => number | undefined;
  private aliasDepth = 0;

  constructor(indexIn: Names['indexIn']) {
    this.indexIn = indexIn;
  }

  declare(entity: Entity): void {
    if (this.entities.has(entity.name)) {
      throw problem('duplicate', entity.span, `${quoted(entity.name)} is declared twice.`);
    }
    if (this.entities.size === MOST_NAMES) {
      throw pastLimit(entity.span, MOST_NAMES, 'names, with modules written out');
    }
    this.entities.set(entity.name, entity);
  }

  /** The full name that a path stands for, whether or not it is declared. Undefined if an index is not constant. */
  nameOf(node: Node, instance: Instance): string | undefined {
    const name = this.spelling(node, instance);
    const entity = name === undefined ? undefined : this.entities.get(name);
    return (entity?.kind === 'parameter' ? this.aliasOf(entity) : undefined) ?? name;
  }

  /** The full name that a declaration of a path gives. */
  declaredName(node: Node, instance: Instance): string {
    const name = this.spelling(node, instance);
    if (name === undefined) throw problem('syntax', node.span, 'An index in a declared name is a number.');
    return name;
  }

  /** The symbolic constant that a path spells, if any. `entity` is what else it stands for. */
  constantAt(node: Node, entity?: Entity): string | undefined {
    const written = dottedName(node);
    if (written === undefined || hasValue(entity)) return undefined;
    return this.constants.has(written) || this.processNames.has(written) ? written : undefined;
  }

  /** Throws if a path both spells a constant and stands for something with a value. */
  rejectAmbiguity(node: Node, entity?: Entity): void {
    const written = dottedName(node);
    if (written !== undefined && hasValue(entity) && this.constants.has(written)) {
      throw ambiguity(node.span, written);
    }
  }

  unknown(node: Node, name: string, { prefix }: Instance): Error {
    const local = (full: string): string => (full.startsWith(prefix) ? full.slice(prefix.length) : full);
    const guess = nearest(local(name), [...[...this.entities.keys()].map(local), ...this.constants]);
    const spacing = name.includes('-') ? ' A minus sign needs a space before it.' : '';
    const advice = guess ? ` Did you mean ${quoted(guess)}?` : spacing;
    return problem('unknown-name', node.span, `${quoted(local(name))} is not declared.${advice}`);
  }

  private spelling(node: Node, instance: Instance): string | undefined {
    const { op, text, operands } = node;
    if (op === 'name') return text === 'self' ? instance.prefix.slice(0, -1) : instance.prefix + text!;
    const base = isPath(node) ? this.nameOf(operands[0], instance) : undefined;
    if (base === undefined) return undefined;
    if (op === 'member') return base ? `${base}.${text}` : text;
    const index = this.indexIn(operands[1], instance);
    return index === undefined ? undefined : `${base}[${index}]`;
  }

  /** An argument that is a path is passed by reference. */
  private aliasOf({ value, instance, name, span }: Definition): string | undefined {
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
}

export function ambiguity(span: Span, name: string): Error {
  return problem(
    'ambiguous',
    span,
    `${quoted(name)} is both a constant of an enum and a name of this module.`,
  );
}

function hasValue(entity?: Entity): boolean {
  return entity !== undefined && entity.kind !== 'instance';
}

function dottedName({ op, text, operands }: Node): string | undefined {
  const base = op === 'member' ? dottedName(operands[0]) : undefined;
  return op === 'name' ? text : base && `${base}.${text}`;
}
