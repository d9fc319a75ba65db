import { type Diagnostic, isError, type Span } from '../../model/diagnostic.ts';
import type { Expr } from '../../model/expr.ts';
import type { Action, Clause, Machine, Model, Rule, Table, Variable } from '../../model/model.ts';
import type { EnumType, QuantityType } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import { misspelling, Problem, problem } from '../problem.ts';
import type { Declaration, Name, Node, ParsedFile, TypeSyntax } from '../syntax/tree.ts';
import type { Chart } from './chart.ts';
import { type Alias, type Definition, type Entity, type Namespace, Scope } from './scope.ts';
import type { Passage } from './transitions.ts';
import type { Type, Typed } from './typed.ts';

export type ValueOwner = EnumType | QuantityType;

/** A state that holds others has their codes as `inner`. */
export type ValueDefinition = Definition & { code: number; inner?: number[] };

/** A declaration in the scope where it takes effect: once per part, if it is in a component. */
export interface Item<D = Declaration> {
  syntax: D;
  scope: Scope;
}

export interface Mention {
  span: Span;
  definition: Definition;
}

/** What is remembered of aliases. A fault that redefines one needs a fresh memory. */
export class AliasMemory {
  readonly values = new Map<Alias, Map<Type | undefined, { value?: Typed; height: number }>>();
  readonly ranks = new Map<Alias, number>();
  readonly replacements = new Map<Alias, Alias>();
  readonly parameterTypes = new Map<Scope, Map<TypeSyntax, Type>>();
}

/** The state of one run of the checker. */
export class Context {
  readonly root = new Scope();
  readonly diagnostics: Diagnostic[] = [];
  readonly mentions: Mention[] = [];
  readonly items: Item[] = [];
  /** By the expression that each stands for. */
  readonly tables = new Map<Expr, Omit<Table, 'constraint'>>();
  /** For each constraint, those of the `when` blocks around it. */
  readonly conditionsOf = new WeakMap<Clause, Expr[]>();
  readonly variables: Variable[] = [];
  readonly actions: Action[] = [];
  readonly machines: Machine[] = [];
  readonly machineNumbers = new Map<string, number>();
  /** The enum values and landmarks of each type, and the types that have each of them. */
  readonly valuesOf = new Map<ValueOwner, Map<string, ValueDefinition>>();
  readonly ownersOf = new Map<string, ValueOwner[]>();
  /** Bookkeeping variables by name. */
  readonly bookkeeping = new Map<string, number>();
  readonly frozen = new Set<number>();
  /** For each machine. */
  readonly transitionLabels: Scope[] = [];
  readonly charts: Chart[] = [];
  /** For each rule of a machine. */
  readonly passages = new WeakMap<Rule, Passage>();
  /** Each `for`, so that it finds its clock again when a fault has it checked a second time. */
  readonly heldConditions = new Map<Node, number>();
  timing: Model['timing'] = 'clocked';
  aliases = new AliasMemory();
  depth = 0;
  deepest = 0;
  private nodes = 0;
  /** There are errors, and checking on would only take time. */
  private hasGivenUp = false;
  private readonly files: Map<string, ParsedFile>;
  private readonly resolving: Definition[] = [];

  constructor(files: readonly ParsedFile[]) {
    this.files = new Map(files.map((file) => [file.path, file]));
  }

  /** Runs a piece of checking; a problem is recorded and costs only that piece. */
  attempt<T>(check: () => T): T | undefined {
    const { depth } = this;
    if (this.hasGivenUp) return undefined;
    try {
      return check();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.report(error);
      this.depth = depth;
      return undefined;
    }
  }

  attemptEach<T, R>(items: readonly T[], check: (item: T, index: number) => R): R[] {
    return items
      .map((item, index) => this.attempt(() => check(item, index)))
      .filter((found) => found !== undefined);
  }

  report({ diagnostic }: { diagnostic?: Diagnostic }): void {
    if (!diagnostic) return;
    const { span, message, severity } = diagnostic;
    const alike = this.diagnostics.filter((known) => known.severity === severity);
    const isRepeat = alike.some(
      (known) =>
        known.span.start === span.start && known.span.file === span.file && known.message === message,
    );
    if (isRepeat || alike.length === LIMITS.diagnostics) return;
    this.diagnostics.push(diagnostic);
    this.hasGivenUp ||= isError(diagnostic) && alike.length + 1 === LIMITS.diagnostics;
  }

  /** For a limit on the size of the whole model, which all that follows would pass too. */
  rejectPast(most: number, count: number, span: Span, things: string): void {
    if (count <= most) return;
    if (!this.hasGivenUp) this.report(pastLimit(span, most, things));
    this.hasGivenUp = true;
    throw new Problem();
  }

  /** Goes `levels` deeper into an expression. The caller restores `depth`. */
  descend({ span }: Node, levels = 1): void {
    this.depth += levels;
    this.deepest = Math.max(this.deepest, this.depth);
    this.spend(span, 1);
    if (this.depth > LIMITS.writtenOutNesting) throw nestsTooDeep(span);
  }

  spend(span: Span, nodes: number): void {
    this.nodes += nodes;
    this.rejectPast(LIMITS.expressionNodes, this.nodes, span, 'terms, with everything written out');
  }

  mention(span: Span, definition: Definition): void {
    if (span.end > span.start) this.mentions.push({ span, definition });
  }

  declare(scope: Scope, namespace: Namespace, entity: Entity): void {
    const { text, span } = entity.name;
    const earlier = scope.own(namespace, text)?.name.span;
    if (earlier) {
      const place = earlier.file === span.file ? `on line ${earlier.line}` : `in ${earlier.file}`;
      throw problem('duplicate', span, `${quoted(text)} is already declared ${place}.`);
    }
    scope.add(namespace, entity);
    this.mention(span, entity);
  }

  unknown(name: Name, message: string, candidates: Iterable<string>): Problem {
    const wasSkipped = [...this.files.values()].some((file) => file.skippedNames.has(name.text));
    return wasSkipped ? new Problem() : misspelling('unknown-name', name, message, candidates);
  }

  /** Order of declaration does not matter, so things are worked out on first use, and may not need themselves. */
  withoutCycle<T>(definition: Definition, resolve: () => T): T {
    const start = this.resolving.indexOf(definition);
    if (start >= 0) {
      const { text, span } = definition.name;
      const cycle = [...this.resolving.slice(start), definition].map(({ name }) => name.text).join(' → ');
      throw problem('circular', span, `${quoted(text)} is defined in terms of itself: ${cycle}.`);
    }
    this.resolving.push(definition);
    try {
      return resolve();
    } finally {
      this.resolving.pop();
    }
  }

  lazy<T>(definition: Definition, resolve: () => T): () => T {
    let outcome: { value?: T } | undefined;
    return () => {
      outcome ??= { value: this.withoutCycle(definition, () => this.attempt(resolve)) };
      if (outcome.value === undefined) throw new Problem();
      return outcome.value;
    };
  }

  /** The source of a node, on one line and cut short. */
  textOf({ span }: Node): string {
    const source = this.files.get(span.file)!.text.slice(span.start, Math.min(span.end, span.start + 400));
    const text = source.replace(/\s+/g, ' ');
    return text.length > 120 ? `${text.slice(0, 119)}…` : text;
  }

  quote(node: Node): string {
    return quoted(this.textOf(node));
  }
}

export function nestsTooDeep(span: Span): Problem {
  return pastLimit(span, LIMITS.writtenOutNesting, 'levels of nesting, with definitions written out');
}

export function itemsOf<Kind extends Declaration['kind']>(
  context: Context,
  kind: Kind,
): Item<Extract<Declaration, { kind: Kind }>>[] {
  type Wanted = Item<Extract<Declaration, { kind: Kind }>>;
  return context.items.filter((item): item is Wanted => item.syntax.kind === kind);
}
