import { variablesIn } from '../../model/expr.ts';
import type { Model, Rule } from '../../model/model.ts';
import { causeOf, conjunction, contractsIn, describeCall } from '../../model/queries.ts';
import { quoted, quotedTexts } from '../../model/wording.ts';
import type { Monitor } from '../answer.ts';
import type { Verdict } from '../checking/findings.ts';
import { Solver } from '../goals/solve.ts';
import type { GoalTask } from '../goals/task.ts';
import { breachByCallTask, evidenceOfBreach, type Invariant, invariantOf } from './breach.ts';
import { enablingTask, nearMiss } from './near-miss.ts';

interface Contract {
  rule: Rule;
  enabling: GoalTask;
  breaches: { invariant: Invariant; task: GoalTask }[];
}

/** Whether each operation can be called, has an outcome, and keeps the invariants. `verdicts` are those on the properties. */
export function checkContracts(
  model: Model,
  verdicts: readonly Verdict[],
  monitor: Monitor,
): { verdicts: Verdict[]; isTimedOut: boolean } {
  const doubtful = model.properties
    .filter(({ name }) => verdicts.find((each) => each.name === name)?.verdict !== 'holds')
    .flatMap((property) => invariantOf(model, property) ?? []);
  const contracts = contractsIn(model).map((rule): Contract => ({
    rule,
    enabling: enablingTask(model, rule),
    breaches: doubtful
      .filter((invariant) => mayBeToBlame(model, rule, invariant))
      .map((invariant) => ({ invariant, task: breachByCallTask(model, invariant, rule.action!) })),
  }));
  if (contracts.length === 0) return { verdicts: [], isTimedOut: false };
  const tasks = contracts.flatMap(({ enabling, breaches }) => [
    enabling,
    ...breaches.map(({ task }) => task),
  ]);
  const solver = new Solver(model, tasks, monitor);
  solver.run();
  return {
    verdicts: solver.flaw
      ? verdictsOnFlaw(contracts, solver.flaw)
      : contracts.flatMap((each) => verdictsOn(model, each, solver, monitor)),
    isTimedOut: solver.isTimedOut,
  };
}

/** An invariant that an input can break is broken beside any call. That is not the doing of one that touches nothing in it. */
function mayBeToBlame({ variables, constraints }: Model, { writes }: Rule, { formula }: Invariant): boolean {
  if ([...variablesIn([formula.expr])].every((id) => variables[id].stored)) return true;
  const related = variablesIn([formula.expr, conjunction(constraints)]);
  return writes.some(({ variable }) => related.has(variable));
}

function verdictOn({ name, span }: Rule, verdict: Verdict['verdict'], reason: Verdict['reason']): Verdict {
  return { name: `operation ${name}`, kind: 'contract', span, verdict, reason };
}

/** It is an error in the model, after which nothing else is searched. */
function verdictsOnFlaw(
  contracts: readonly Contract[],
  { diagnostic, action, trace }: NonNullable<Solver['flaw']>,
): Verdict[] {
  const reason = { text: diagnostic.message, causes: [] };
  return contracts.flatMap(({ rule }) =>
    rule.action === action ? { ...verdictOn(rule, 'fails', reason), evidence: { steps: trace } } : [],
  );
}

function verdictsOn(
  model: Model,
  { rule, enabling, breaches }: Contract,
  solver: Solver,
  monitor: Monitor,
): Verdict[] {
  const { answer } = solver.solutionTo(enabling);
  if (answer.status === 'unreachable') {
    if (answer.vacuous) return [verdictOn(rule, 'vacuous', answer.reason)];
    const miss = nearMiss(model, rule, monitor);
    const example =
      miss &&
      (miss.unmet.length === 1
        ? ` At the end of the example, only ${quotedTexts(miss.unmet)} is not met.`
        : '');
    const reason = { ...answer.reason, text: `It is never enabled. ${answer.reason.text}${example ?? ''}` };
    return [{ ...verdictOn(rule, 'fails', reason), evidence: miss && { steps: miss.steps } }];
  }

  const broken = breaches.flatMap(({ invariant, task }): Verdict[] => {
    const [steps] = solver.solutionTo(task).traces;
    if (!steps) return [];
    const { name, span } = invariant.property;
    const text = `${quoted(name)} holds before ${quoted(describeCall(model, steps.at(-1)!.call!))}, and not after it.`;
    const verdict = verdictOn({ ...rule, name: `${rule.name} keeps ${name}`, span }, 'fails', {
      text,
      causes: rule.effects.map(causeOf),
    });
    return [{ ...verdict, evidence: evidenceOfBreach(task.model, invariant, steps) }];
  });
  const doubts = [
    ...(answer.status === 'undecided' ? [`Whether it can be called is open. ${answer.reason.text}`] : []),
    ...(solver.flawLimit ? [`Whether it always has an outcome is open. ${solver.flawLimit}`] : []),
    ...breaches.flatMap(({ invariant, task }) => {
      const { status, reason } = solver.solutionTo(task).answer;
      return status === 'undecided'
        ? `Whether it keeps ${quoted(invariant.property.name)} is open. ${reason.text}`
        : [];
    }),
  ];
  if (doubts.length > 0) return [...broken, verdictOn(rule, 'undecided', { text: doubts[0], causes: [] })];
  const text = 'It can be called, always has an outcome, and keeps every invariant.';
  return broken.length > 0 ? broken : [verdictOn(rule, 'holds', { text, causes: [] })];
}
