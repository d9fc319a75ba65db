import { problem } from '../../language/problem.ts';
import { type Diagnostic, type Span, warning } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';

// What a diagram or a table says, whichever format it came in.

/** A machine rests only in a `state` or a `final`. Arrows pass through the others. */
export type StateKind = 'state' | 'final' | 'start' | 'choice' | 'history' | 'deep history';

export interface State {
  name: string;
  kind: StateKind;
  parent?: State;
  /** Entering it resumes where it was left. */
  resumes?: boolean;
  entry: string[];
  exit: string[];
  notes: string[];
  span: Span;
}

/** The guard and the action are in the author's words. Durations are in the language's. */
export interface Label {
  event?: string;
  after?: string;
  guard?: string;
  held?: string;
  action?: string;
}

export interface Arrow extends Label {
  source: State;
  target: State;
  /** What a table expects, by the name of the output. */
  outputs?: [name: string, value: string][];
  requirements?: string[];
  note?: string;
  span: Span;
}

export class Chart {
  readonly states: State[] = [];
  readonly arrows: Arrow[] = [];
  readonly notes: string[] = [];
  readonly warnings: Diagnostic[] = [];
  private readonly known = new Map<State | undefined, Map<string, State>>();

  warn(span: Span, message: string): void {
    this.warnings.push(warning('diagram', span, message));
  }

  /** The state that the file refers to by `id`. Its first mention makes it. */
  state(id: string, span: Span, parent?: State): State {
    return this.findOrAdd(undefined, `id ${id}`, { name: id, kind: 'state', parent, span });
  }

  /** A mark without a name, such as `[*]`. Each state has at most one of a kind. */
  mark(kind: StateKind, span: Span, parent?: State): State {
    const name = parent ? `${parent.name} ${kind}` : 'Final';
    return this.findOrAdd(parent, kind, { name, kind, parent, span });
  }

  private findOrAdd(
    owner: State | undefined,
    key: string,
    fresh: Pick<State, 'name' | 'kind' | 'parent' | 'span'>,
  ): State {
    const known = this.known.get(owner) ?? new Map<string, State>();
    this.known.set(owner, known);
    if (!known.has(key)) {
      known.set(key, { ...fresh, entry: [], exit: [], notes: [] });
      this.states.push(known.get(key)!);
    }
    return known.get(key)!;
  }
}

export function refuse(span: Span, message: string): never {
  throw problem('diagram', span, message);
}

export function isResting({ kind }: State): boolean {
  return kind === 'state' || kind === 'final';
}

/** The state and those around it, from the inside out. */
export function lineageOf(state: State | undefined): State[] {
  const lineage: State[] = [];
  for (let each = state; each; each = each.parent) lineage.push(each);
  return lineage;
}

export function indexBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  return new Map(groupBy(items, keyOf).map((group) => [keyOf(group[0]), group]));
}

/** Text as a name can hold it. */
export function oneLine(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize();
}
