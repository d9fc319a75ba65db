import type { Span } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { refuse } from './chart.ts';
import { type Assignment, levelOf, operation, substituted, type Term, writeTerm } from './terms.ts';

type Sort = 'condition' | 'number' | 'name';

/** What is known of the terms that must have one type. */
interface Family {
  sort?: Sort;
  low: number;
  high: number;
  values: Set<string>;
  /** There are no other values. */
  isComplete?: boolean;
  mergedInto?: Family;
}

interface Use {
  family: Family;
  span: Span;
  isAssigned?: boolean;
  isRead?: boolean;
  /** It stands somewhere else than on the right of `==`, `!=` or `=`, so it cannot be a value. */
  isSubject?: boolean;
}

export interface Variable {
  name: string;
  role: 'input' | 'output' | 'var';
  type: { kind: 'bool' } | { kind: 'range'; low: number; high: number } | { kind: 'list'; values: string[] };
  span: Span;
}

/** A counter that is compared with nothing still needs room to count. */
const LEAST_HIGH = 10;
/** What a variable holds when it has none of the values that the diagram names. */
const OTHER = 'other';

/** A diagram declares nothing, so each variable gets its role and its type from how it is used. */
export class Variables {
  private readonly uses = new Map<string, Use>();
  private readonly declared = new Map<string, Variable>();

  noteGuard(guard: Term, span: Span): void {
    this.unite(this.familyOf(guard, span), familyFor('condition'), guard, span);
  }

  noteAssignment([name, value]: Assignment, span: Span): void {
    const use = Object.assign(this.useOf(name, span), { isAssigned: true, isSubject: true });
    this.unite(use.family, this.familyOf(value, span, false), { kind: 'name', name }, span);
  }

  noteComplete(name: string): void {
    rootOf(this.uses.get(name)!.family).isComplete = true;
  }

  isAssigned(name: string): boolean {
    return this.uses.get(name)?.isAssigned ?? false;
  }

  /** Call it once every use is noted. */
  settle(): Variable[] {
    const variables = [...this.uses].filter(([name, { family, isSubject }]) => {
      const { sort = 'name', values } = rootOf(family);
      const isValue = !isSubject && sort === 'name';
      if (isValue) values.add(name);
      return !isValue;
    });
    for (const [name, { family, span, isAssigned, isRead }] of variables) {
      const stored = isRead ? 'var' : 'output';
      this.declared.set(name, {
        name,
        role: isAssigned ? stored : 'input',
        type: typeOf(rootOf(family)),
        span,
      });
    }
    return [...this.declared.values()];
  }

  /** With the names that turned out to be values marked as such. */
  resolved(term: Term): Term {
    return substituted(term, (name) => (this.declared.has(name) ? undefined : { kind: 'value', name }));
  }

  /** The range is a guess, so a result stops at its ends and does not become an error in the model. */
  resolvedAssignment([name, value]: Assignment): Assignment {
    const { type } = this.declared.get(name)!;
    let term = this.resolved(value);
    if (type.kind !== 'range' || term.kind !== 'operation') return [name, term];
    const [left, right] = term.operands;
    const step = left.kind === 'name' && right?.kind === 'number' && right.value >= 0 ? term.op : undefined;
    if (step !== '-') term = operation('min', term, { kind: 'number', value: type.high });
    if (step !== '+') term = operation('max', term, { kind: 'number', value: type.low });
    return [name, term];
  }

  private useOf(name: string, span: Span): Use {
    if (!this.uses.has(name)) this.uses.set(name, { family: familyFor(), span });
    return this.uses.get(name)!;
  }

  private familyOf(term: Term, span: Span, isSubject = true): Family {
    switch (term.kind) {
      case 'boolean':
        return familyFor('condition');
      case 'number':
        return { ...familyFor('number'), low: Math.min(0, term.value), high: term.value };
      case 'value':
        return { ...familyFor('name'), values: new Set([term.name]) };
      case 'name': {
        const use = this.useOf(term.name, span);
        use.isRead = true;
        use.isSubject ||= isSubject;
        return use.family;
      }
      case 'operation':
        return this.familyOfOperation(term.op, term.operands, span);
    }
  }

  private familyOfOperation(op: string, operands: readonly Term[], span: Span): Family {
    const isEquality = levelOf(op) === levelOf('==');
    const isOrder = levelOf(op) === levelOf('<');
    const isLogic = ['&&', '||', '!'].includes(op);
    const shared = familyFor(isEquality ? undefined : isLogic ? 'condition' : 'number');
    operands.forEach((operand, i) => {
      const family = this.familyOf(operand, span, !isEquality || i === 0);
      this.unite(shared, family, operands.find(({ kind }) => kind === 'name' && isEquality) ?? operand, span);
    });
    // `n < 0` must be able to hold.
    const bounds = isOrder && op === '<' ? operands.filter((operand) => operand.kind === 'number') : [];
    for (const { value } of bounds) rootOf(shared).low = Math.min(rootOf(shared).low, value - 1);
    return isEquality || isOrder ? familyFor('condition') : shared;
  }

  private unite(one: Family, another: Family, subject: Term, span: Span): void {
    const [first, second] = [rootOf(one), rootOf(another)];
    if (first === second) return;
    if (first.sort && second.sort && first.sort !== second.sort) {
      const sorts = `a ${first.sort} and as a ${second.sort}`;
      refuse(span, `${quoted(writeTerm(subject))} is used both as ${sorts}. Use it in one way.`);
    }
    const [kept, merged] = first.values.size >= second.values.size ? [first, second] : [second, first];
    kept.sort ??= merged.sort;
    kept.low = Math.min(kept.low, merged.low);
    kept.high = Math.max(kept.high, merged.high);
    for (const value of merged.values) kept.values.add(value);
    merged.mergedInto = kept;
  }
}

function familyFor(sort?: Sort): Family {
  return { sort, low: 0, high: 0, values: new Set() };
}

function rootOf(family: Family): Family {
  let root = family;
  while (root.mergedInto) root = root.mergedInto;
  // Pointing the whole chain at its root keeps a long table linear.
  for (let each = family; each !== root;) {
    const next = each.mergedInto!;
    each.mergedInto = root;
    each = next;
  }
  return root;
}

function typeOf({ sort, low, high, values, isComplete }: Family): Variable['type'] {
  if (sort === 'number') return { kind: 'range', low, high: Math.max(high + 1, LEAST_HIGH) };
  if (values.size === 0) return { kind: 'bool' };
  return { kind: 'list', values: [...(isComplete ? values : new Set([OTHER, ...values]))] };
}
