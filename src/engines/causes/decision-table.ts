import { type CauseGraph, settle } from '../../model/cause-graph.ts';
import type { Clause, State } from '../../model/model.ts';
import { Reference } from '../../model/reference.ts';
import type { LimitReached, Poll } from '../../solvers/limit.ts';
import { confirm } from '../replay.ts';
import { classify, type Finding } from './classify.ts';
import { chooseColumns } from './columns.ts';
import { Network } from './network.ts';

/** Whether a cause matters to an effect that it reaches. Causes and effects are the ids of variables. */
export type Influence = { cause: number; effect: number } & (
  | // The two columns differ in the effect, the cause and its companions, and in no other cause.
    { verdict: 'shown'; columns: [number, number]; companions: number[] }
  | { verdict: 'infeasible'; restrictions: Clause[] }
  | { verdict: 'unobservable' }
  | { verdict: 'undecided'; limit: LimitReached }
);

export interface Decisions {
  columns: State[];
  influences: Influence[];
}

export function decide(
  graph: CauseGraph,
  poll: Poll,
  onAnswer: (answered: number, total: number) => void = () => {},
): Decisions {
  const { causes, effects, restrictions, model } = graph;
  const network = new Network(graph);
  let answered = 0;
  const findings = classify(network, poll, () => onAnswer(++answered, network.pairs.length));
  const demands = findings.filter((finding) => finding.verdict === 'shown');
  const chosen = chooseColumns(network, demands, poll);
  const evidence = new Map<Finding, [number, number]>(demands.map((each, i) => [each, chosen.evidence[i]]));

  const columns = chosen.columns.map((column) => settle(graph, column));
  const reference = new Reference(model);
  for (const state of columns) confirm(reference.isInitial(state), 'a column');

  const influences = findings.map((finding): Influence => {
    const pair = { cause: causes[finding.cause], effect: effects[finding.effect] };
    if (finding.verdict === 'infeasible') {
      return { ...finding, ...pair, restrictions: finding.restrictions.map((i) => restrictions[i]) };
    }
    if (finding.verdict !== 'shown') return { ...finding, ...pair };
    const [a, b] = evidence.get(finding)!;
    const differs = (id: number): boolean => columns[a][id] !== columns[b][id];
    confirm(differs(pair.cause) && differs(pair.effect), 'a pair of columns');
    const companions = causes.filter((id) => id !== pair.cause && differs(id));
    return { ...pair, verdict: 'shown', columns: [a, b], companions };
  });
  return { columns, influences };
}
