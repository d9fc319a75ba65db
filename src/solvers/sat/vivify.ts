import type { Analyzer } from './analyze.ts';
import { IntList } from './arrays.ts';
import { type Clause, GARBAGE, NO_CLAUSE, ORIGINAL, USED, VIVIFIED } from './clauses.ts';
import { type Lit, negate, variableOf } from './literal.ts';
import { propagate } from './propagate.ts';
import type { State } from './state.ts';
import { FALSE, TRUE } from './trail.ts';

const MAX_GLUE = 6;

interface Candidate {
  readonly clause: Clause;
  /** The most frequent first, so that neighbouring candidates share decisions. */
  readonly lits: Lit[];
}

/**
 * Shortens good learned clauses: falsifies their literals one by one, and keeps only those that the
 * contradiction needed (Luo and others, 2017). Starts and ends at level 0.
 */
export function vivify(state: State, analyzer: Analyzer, ticks: number): void {
  const { clauses, trail } = state;
  const deadline = state.ticks + ticks;
  const shortened = new IntList();
  try {
    for (const { clause, lits } of chooseCandidates(state)) {
      if (state.ticks >= deadline || state.isInconsistent) break;
      state.pollIfDue();
      clauses.mark(clause, VIVIFIED);
      const needed = neededLiterals(state, analyzer, lits);
      if (needed.length >= lits.length) continue;

      trail.backtrack(0);
      shortened.clear();
      for (const lit of needed) shortened.push(lit);
      clauses.mark(clause, GARBAGE);
      const glue = Math.max(Math.min(clauses.glue(clause), needed.length - 1), 1);
      const replacement = state.add(shortened, glue);
      if (replacement !== NO_CLAUSE) clauses.mark(replacement, VIVIFIED);
      if (propagate(state) !== NO_CLAUSE) state.isInconsistent = true;
    }
  } finally {
    trail.backtrack(0);
  }
}

function chooseCandidates({ clauses, variables }: State): Candidate[] {
  const candidates: Candidate[] = [];
  const counts = new Int32Array(2 * variables);
  for (let clause = clauses.first; clause < clauses.end; clause = clauses.next(clause)) {
    const glue = clauses.glue(clause);
    if (glue === ORIGINAL || glue > MAX_GLUE || clauses.size(clause) === 2) continue;
    if (clauses.has(clause, GARBAGE | VIVIFIED) || !clauses.has(clause, USED)) continue;
    const lits = clauses.literals(clause);
    for (const lit of lits) counts[lit]++;
    candidates.push({ clause, lits });
  }

  const byFrequency = (a: Lit, b: Lit): number => counts[b] - counts[a] || a - b;
  for (const { lits } of candidates) lits.sort(byFrequency);
  return candidates.sort(({ lits: a }, { lits: b }) => {
    const shorter = Math.min(a.length, b.length);
    for (let i = 0; i < shorter; i++) if (a[i] !== b[i]) return byFrequency(a[i], b[i]);
    return a.length - b.length;
  });
}

/** A subset of the literals that is an implied clause too. Leaves its decisions for the next candidate. */
function neededLiterals(state: State, analyzer: Analyzer, lits: Lit[]): Lit[] {
  const { clauses, trail } = state;
  let level = 0;
  for (const lit of lits) {
    if (level < trail.level && trail.lits[trail.sizeAt(level)] === negate(lit)) {
      level++;
      continue;
    }
    if (trail.values[lit] === FALSE && trail.levels[variableOf(lit)] <= level) continue;
    trail.backtrack(level);
    if (trail.values[lit] === TRUE) return [lit, ...analyzer.decisionsBehind([lit]).map(negate)];

    trail.decide(negate(lit));
    const conflict = propagate(state);
    if (conflict !== NO_CLAUSE) {
      const decisions = analyzer.decisionsBehind(clauses.literals(conflict));
      trail.backtrack(level);
      return decisions.map(negate);
    }
    level++;
  }
  return lits;
}
