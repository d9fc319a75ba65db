import type { Move } from './moves.ts';
import { COMPARISONS, isAmong, type Term, valueIn, type Variable } from './terms.ts';

/**
 * For each counter that only rises or is reset, and is only compared with constants, a value above them all. No guard
 * can tell a higher one from it, so the counter may stop there.
 */
export function ceilingsOf(
  moves: readonly Move[],
  counters: ReadonlyMap<Variable, number>,
): Map<Variable, number> {
  const ceilings = new Map(counters);

  function noteReadings(term: Term): void {
    if (term.operator === 'variable') ceilings.delete(term.variable);
    if (!('operands' in term)) return;
    const subject = term.operands.find((operand) => operand.operator === 'variable');
    const bound = term.operands.map(valueIn).find((value) => typeof value === 'number');
    if (!isAmong(COMPARISONS, term.operator) || !subject || bound === undefined) {
      return term.operands.forEach(noteReadings);
    }
    const ceiling = ceilings.get(subject.variable);
    if (ceiling !== undefined) ceilings.set(subject.variable, Math.max(ceiling, bound + 1));
  }

  function noteAssignment(variable: Variable, term: Term): void {
    if (term.operator === 'value' || (term.operator === 'variable' && term.variable === variable)) return;
    if (term.operator === '?') {
      const [test, ...branches] = term.operands;
      noteReadings(test);
      return branches.forEach((branch) => noteAssignment(variable, branch));
    }
    const isIncrement = (operand: Term): boolean => Number(valueIn(operand)) >= 0;
    if (term.operator === '+' && term.operands.some(isIncrement)) {
      return term.operands.forEach((operand) => noteAssignment(variable, operand));
    }
    ceilings.delete(variable);
    noteReadings(term);
  }

  for (const { guard, assignments } of moves) {
    noteReadings(guard);
    for (const [variable, term] of assignments) noteAssignment(variable, term);
  }
  return ceilings;
}
