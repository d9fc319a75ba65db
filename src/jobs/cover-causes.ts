import type { TestStep } from '../engines/answer.ts';
import { decide, type Influence } from '../engines/causes/decision-table.ts';
import type { CauseGraph } from '../model/cause-graph.ts';
import { type Diagnostic, type Explanation, warning } from '../model/diagnostic.ts';
import { variablesIn } from '../model/expr.ts';
import type { Model, State } from '../model/model.ts';
import { causeOf } from '../model/queries.ts';
import { quoted } from '../model/wording.ts';
import type { Poll } from '../solvers/limit.ts';
import { buildTest } from '../suites/build.ts';
import {
  type DecisionTable,
  explainCompanions,
  type PairGoal,
  type PairReport,
  type TableRow,
} from '../suites/decision-table.ts';
import { Refined } from '../suites/refined.ts';
import type { Test } from '../suites/suite.ts';
import type { GenerateResult, Presentation } from './assemble.ts';

export interface TabledResult extends GenerateResult {
  table?: DecisionTable;
}

const STATUS = {
  shown: 'covered',
  infeasible: 'unreachable',
  unobservable: 'unreachable',
  undecided: 'undecided',
} as const;

/** Adds a goal for each cause and each effect that it reaches, and a test for each column of the decision table. */
export function withDecisionTable(
  result: GenerateResult,
  graph: CauseGraph,
  presentation: Presentation,
  poll: Poll,
  onAnswer?: (answered: number, total: number) => void,
): TabledResult {
  const { model } = graph;
  const { columns, influences } = decide(graph, poll, onAnswer);
  const reasons = influences.map((influence) => reasonFor(model, influence));
  const goals = influences.map((influence, i) => goalFor(model, influence, reasons[i]));
  const covers = columns.map((): string[] => []);
  for (const { name, pair } of goals) pair.columns?.forEach((number) => covers[number - 1].push(name));

  const refined = new Refined(model);
  const traces = columns.map((state) => [{ state, rules: [] }]);
  const tests = columns.map((state, i): Test => {
    const { body } = buildTest({
      task: { model },
      steps: [stepFor(graph, state)],
      trace: traces[i],
      refined,
      placement: 'middle',
      wantsAbstract: presentation.abstract ?? false,
    });
    return { name: `Column ${i + 1}`, covers: covers[i], ...body };
  });
  const rowOf = (id: number): TableRow => ({
    name: model.variables[id].name,
    values: columns.map((state) => state[id] === 1),
  });
  const places = influences.map(({ effect }, i) => ({
    span: model.variables[effect].span,
    causes: reasons[i]?.causes ?? [],
  }));
  const { suite } = result;
  return {
    ...result,
    suite: { ...suite, goals: [...suite.goals, ...goals], tests: [...suite.tests, ...tests] },
    places: [...result.places, ...places],
    traces: [...result.traces, ...traces],
    witnesses: [...result.witnesses, ...columns.map(() => undefined)],
    warnings: [...result.warnings, ...warningsAbout(graph, influences)],
    isTimedOut:
      result.isTimedOut ||
      influences.some((each) => each.verdict === 'undecided' && each.limit.limit === 'time'),
    table: {
      causes: graph.causes.map(rowOf),
      effects: graph.effects.map(rowOf),
      columnCount: columns.length,
    },
  };
}

function stepFor({ effects }: CauseGraph, state: State): TestStep {
  const readings = effects.map((id) => ({ variable: id, wanted: [state[id]], allowed: [state[id]] }));
  return { state, readings, unsure: false };
}

function reportOf({ variables }: Model, influence: Influence): PairReport {
  const nameOf = (id: number): string => variables[id].name;
  const pair = {
    cause: nameOf(influence.cause),
    effect: nameOf(influence.effect),
    verdict: influence.verdict,
  };
  if (influence.verdict !== 'shown') return pair;
  const { columns, companions } = influence;
  return {
    ...pair,
    columns: [columns[0] + 1, columns[1] + 1],
    companions: companions.length > 0 ? companions.map(nameOf) : undefined,
  };
}

function goalFor(model: Model, influence: Influence, reason?: Explanation): PairGoal {
  const pair = reportOf(model, influence);
  return {
    name: `${pair.cause} → ${pair.effect}`,
    kind: 'coverage',
    status: STATUS[pair.verdict],
    certainty: pair.verdict === 'shown' ? 'certain' : undefined,
    reason: reason?.text,
    pair,
  };
}

function reasonFor(model: Model, influence: Influence): Explanation | undefined {
  const pair = reportOf(model, influence);
  const [cause, effect] = [pair.cause, pair.effect].map(quoted);
  switch (influence.verdict) {
    case 'shown':
      return pair.companions && { text: explainCompanions(pair), causes: [] };
    case 'infeasible': {
      // The parts of one constraint have its place.
      const blamed = new Map(influence.restrictions.map((clause) => [clause.span, causeOf(clause)]));
      return {
        text: `The gates let ${cause} decide ${effect}, but the constraints allow no two columns that show it.`,
        causes: [...blamed.values()],
      };
    }
    case 'unobservable':
      return {
        text: `Even without the constraints, the gates never let ${cause} change ${effect}.`,
        causes: [],
      };
    case 'undecided':
      return { text: influence.limit.message, causes: [] };
  }
}

function warningsAbout(graph: CauseGraph, influences: readonly Influence[]): Diagnostic[] {
  const { variables } = graph.model;
  // A cause that is only in a constraint may be the “none of these” of a one-only group.
  const constrained = variablesIn(graph.restrictions.map(({ expr }) => expr));
  const used = new Set([...influences.map(({ cause }) => cause), ...constrained]);
  const idle = graph.causes
    .filter((id) => !used.has(id))
    .map((id) =>
      warning('idle-cause', variables[id].span, `${quoted(variables[id].name)} reaches no effect.`),
    );
  const masklike = graph.restrictions
    .filter(({ expr }) => [...variablesIn([expr])].filter((id) => variables[id].role === 'output').length > 1)
    .map(({ span }) =>
      warning(
        'restricts-causes',
        span,
        'This changes no effect: it rules out the causes that would break it. To let e1 mask e2, write e2 == (e1 ? false : …).',
      ),
    );
  return [...idle, ...masklike];
}
