import { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import { dependsOnRuns, type Fault, type FaultCondition, siteOf } from '../../formats/smv/faults.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { holds } from '../../model/evaluate.ts';
import { type Expr, nodesOf } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { valueOf } from '../../model/types.ts';
import { listOf } from '../../model/wording.ts';
import type { Poll } from '../../solvers/limit.ts';
import { type Moment, momentAt, RunProver } from './run-prover.ts';

const MOST_REPORTED = 20;

/**
 * Each place where some values of the variables, reachable or not, leave an expression without a value.
 * A division of words by zero is only a warning if no run reaches it.
 */
export function findFaults(model: Model, faults: readonly Fault[], poll: Poll): Diagnostic[] {
  if (faults.length === 0) return [];
  const occurrencesOf = faultFinder(model, poll);
  const errors = firstAtEachPlace(occurrencesOf(faults, 'whenFatal'), (occurrence) =>
    errorAt(model, occurrence),
  );
  if (errors.length > 0) return errors;

  const divisions = [...occurrencesOf(faults.filter(dependsOnRuns), 'when')];
  if (divisions.length === 0) return [];
  const prover = new RunProver(model, poll);
  const reached = divisions.flatMap((division) => {
    const moment = prover.doubtAbout(division.fault.when);
    return moment ? { ...division, moment } : [];
  });
  if (reached.length > 0) {
    return firstAtEachPlace(reached, (each) => errorAt(model, each, ', and a run may get there'));
  }
  return firstAtEachPlace(divisions, (division) => {
    const { span, message } = errorAt(model, division, ', but no run gets there');
    return warning('no-value', span, `${message} NuSMV takes it only with -bmc.`);
  });
}

interface Occurrence {
  fault: Fault;
  condition: FaultCondition;
  moment: Moment;
}

function faultFinder(
  model: Model,
  poll: Poll,
): (faults: readonly Fault[], condition: FaultCondition) => Iterable<Occurrence> {
  const encoding = new Encoding({ ...model, initial: [], constraints: [], rules: [] }, poll, 0);
  const { layout, circuit } = encoding;
  const solver = unroll(encoding, poll);
  const inBounds = solver.at(0, encoding.withinBounds([...layout.current, ...layout.next]));
  return function* (faults, condition) {
    const wires = faults.map((fault) => encoding.holds(fault[condition]));
    if (!solver.isPossible([inBounds, solver.at(0, circuit.any(wires))])) return;
    for (const [i, fault] of faults.entries()) {
      if (solver.isPossible([inBounds, solver.at(0, wires[i])])) {
        yield { fault, condition, moment: momentAt(solver, 0) };
      }
    }
  };
}

function firstAtEachPlace(
  occurrences: Iterable<Occurrence>,
  describe: (occurrence: Occurrence) => Diagnostic,
): Diagnostic[] {
  const found = new Map<number, Diagnostic>();
  for (const occurrence of occurrences) {
    const diagnostic = describe(occurrence);
    if (!found.has(diagnostic.span.start)) found.set(diagnostic.span.start, diagnostic);
    if (found.size === MOST_REPORTED) break;
  }
  return [...found.values()];
}

function errorAt(model: Model, { fault, condition, moment }: Occurrence, remark = ''): Diagnostic {
  const valuation = { ...moment, known: new Map() };
  const { when, site } = siteOf(fault, (part) => holds(part[condition], valuation));
  const values = valuesIn(model, when, moment);
  const where = values.length > 0 ? ` where ${listOf(values, 'and', 10)}` : '';
  return {
    code: 'no-value',
    severity: 'error',
    span: site!.span,
    message: `${site!.message}${where}${remark}.`,
  };
}

function valuesIn({ variables }: Model, expr: Expr, { state, next }: Moment): string[] {
  const equations = nodesOf([expr]).flatMap((node) => {
    if (node.kind !== 'variable') return [];
    const { name, type } = variables[node.id];
    const value = valueOf(type, (node.next ? next : state)[node.id]);
    const written = typeof value === 'boolean' ? String(value).toUpperCase() : value;
    return `${node.next ? `next(${name})` : name} = ${written}`;
  });
  return [...new Set(equations)];
}
