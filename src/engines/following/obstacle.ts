import type { Wire } from '../../solvers/circuit/circuit.ts';
import type { Encoding } from '../../encoding/encoding.ts';
import type { Cause } from '../../model/diagnostic.ts';
import type { Clause } from '../../model/model.ts';
import { causeOf } from '../../model/queries.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import type { Fact, Follower, Impasse } from './follower.ts';

/** Why a trace cannot get to one of its states. */
export interface Obstacle<Known extends Fact> {
  /** Values of that state and of the step to it that cannot all be so. */
  facts: Known[];
  /** The clauses that forbid them. There are none if the step changes what it does not write. */
  causes: Cause[];
}

/** What a step must meet, apart from keeping the variables that it does not write. */
function demandsOfSteps(encoding: Encoding): { cause: Cause; wire: Wire }[] {
  const { model, circuit, layout } = encoding;
  return model.actions.flatMap(({ name, kind, span }, action) => {
    const { permitted, taken } = encoding.call(action);
    const isCalled = encoding.hasCode(layout.action, action);
    const under = (condition: Wire, clause: Clause): { cause: Cause; wire: Wire } => ({
      cause: causeOf(clause),
      wire: circuit.implies(condition, encoding.holds(clause.expr, action)),
    });
    const rules = [...taken];
    const guards =
      kind === 'operation' && rules.length === 1
        ? rules[0][0].guards.map((guard) => under(isCalled, guard))
        : [
            {
              cause: { text: `${name} needs an enabled transition`, span },
              wire: circuit.implies(isCalled, permitted),
            },
          ];
    const effects = rules.flatMap(([rule, isTaken]) =>
      rule.effects.map((effect) => under(circuit.and(isCalled, isTaken), effect)),
    );
    return [...guards, ...effects];
  });
}

/** A step is some call, with arguments of their types, in which each machine takes a rule if it can. */
function isSomeCall(encoding: Encoding): Wire {
  const { circuit, layout, model } = encoding;
  return circuit.any(
    model.actions.map((_, action) =>
      circuit.all([
        encoding.hasCode(layout.action, action),
        encoding.withinBounds(layout.parameters[action]),
        encoding.call(action).chosen,
      ]),
    ),
  );
}

export function obstacleAt<Known extends Fact>(
  follower: Follower,
  rows: readonly Known[][],
  { state, time, premises }: Impasse,
): Obstacle<Known> {
  const { solver } = follower;
  const { encoding } = solver;
  const { model, layout } = encoding;
  const isFirst = state === 0;
  const known = [
    ...(isFirst ? [] : rows[state - 1].filter((fact) => follower.isAboutStep(fact))),
    ...rows[state].filter((fact) => !follower.isAboutStep(fact)),
  ];
  const litOf = (fact: Known): Lit => follower.litOf(follower.isAboutStep(fact) ? time - 1 : time, fact);
  const arrival = isFirst ? solver.start() : [solver.stepsFrom(time - 1), solver.isStateAt(time)];
  const facts = solver.conflictAmong([...premises, ...arrival], known, litOf)!;

  const demands = [
    ...(isFirst
      ? []
      : demandsOfSteps(encoding).map(({ cause, wire }) => ({ cause, lit: solver.at(time - 1, wire) }))),
    ...[...(isFirst ? model.initial : []), ...model.constraints].map((clause) => ({
      cause: causeOf(clause),
      lit: solver.at(time, encoding.holds(clause.expr)),
    })),
  ];
  const basis = [
    ...premises,
    ...facts.map(litOf),
    solver.at(time, encoding.withinBounds(layout.current)),
    ...(isFirst ? [] : [solver.at(time - 1, isSomeCall(encoding))]),
  ];
  const conflict = solver.conflictAmong(basis, demands, ({ lit }) => lit) ?? [];
  return { facts, causes: conflict.map(({ cause }) => cause) };
}
