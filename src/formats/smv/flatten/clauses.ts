import type { Span } from '../../../model/diagnostic.ts';
import type { Expr } from '../../../model/expr.ts';
import type { Clause } from '../../../model/model.ts';
import { type Fault, faultUnder, isUndecided } from '../faults.ts';
import type { Phase } from '../syntax.ts';

const LONGEST_TEXT = 120;

/** What must hold in a first state, in every state, and in every step. */
export class Clauses {
  readonly byPhase: Record<Phase, Clause[]> = { init: [], always: [], next: [] };
  private readonly faults = new Map<Clause, Fault | undefined>();
  private readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  add(phase: Phase, expr: Expr, span: Span, fault?: Fault): void {
    const end = Math.min(span.end, span.start + LONGEST_TEXT);
    const text = this.source.slice(span.start, end).replace(/\s+/g, ' ');
    const clause = { expr, text: end < span.end ? `${text}…` : text, span };
    this.byPhase[phase].push(clause);
    this.faults.set(clause, fault);
  }

  /**
   * NuSMV takes the clauses on first states as one conjunction, so that a fault does no harm where another clause is
   * false, and likewise those on every state. Each clause on steps stands alone.
   */
  faultsIn(phase: Phase): Fault[] {
    const conjuncts = this.byPhase[phase].map((clause) => ({
      expr: clause.expr,
      fault: this.faults.get(clause),
    }));
    const faults = conjuncts.flatMap(({ fault }) => fault ?? []);
    if (phase === 'next' || faults.length === 0) return faults;
    const matters = isUndecided(conjuncts);
    return faults.flatMap((fault) => faultUnder(matters, fault) ?? []);
  }
}
