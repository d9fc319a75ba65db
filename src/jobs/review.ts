import { lower } from '../encoding/lower.ts';
import { Solver } from '../engines/goals/solve.ts';
import { findFaults } from '../engines/review/faults.ts';
import { reviewTables, type TableFinding, type TableReport } from '../engines/review/tables.ts';
import { dependsOnRuns, type Fault } from '../formats/smv/faults.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { asLimit } from '../solvers/limit.ts';
import type { GenerateResult } from './assemble.ts';
import { clock } from './control.ts';
import { obstacleIn } from './questions.ts';

// What only a solver can find wrong with a model.

export type { TableFinding, TableReport };

/** The errors that NuSMV finds by evaluating every expression for all values. */
export function reviewSmv(model: Model, faults: readonly Fault[], timeoutSeconds?: number): Diagnostic[] {
  try {
    return findFaults(model, faults, clock(timeoutSeconds));
  } catch (error) {
    const limit = asLimit(error);
    const message = `It is not proved that every expression has a value. ${limit.message}`;
    // No verdict may rest on a division of words by zero.
    const severity = faults.some(dependsOnRuns) ? 'error' : 'warning';
    return [{ code: 'unreviewed', severity, span: model.actions[0].span, message }];
  }
}

const SECONDS_FOR_TABLES = 2;

/** The gaps and overlaps of tables. */
export function reviewTablesOf(model: Model): TableReport {
  return obstacleIn(model) ? { findings: [], layouts: [] } : reviewTables(model, clock(SECONDS_FOR_TABLES));
}

/** Calls without an outcome, open values, and the gaps and overlaps of tables. */
export function reviewTell(model: Model, timeoutSeconds?: number): Pick<GenerateResult, 'warnings' | 'flaw'> {
  if (obstacleIn(model)) return { warnings: [] };
  const poll = clock(timeoutSeconds);
  const solver = new Solver(lower(model), [], { poll, reachDepth: () => {} });
  solver.run();
  return { warnings: [...solver.warnings, ...reviewTablesOf(model).findings], flaw: solver.flaw };
}
