import type { Wire } from '../../solvers/circuit/circuit.ts';
import { anyLimitMetBy, type Poll } from '../../solvers/limit.ts';
import { seededRandom } from '../../solvers/random.ts';
import { Draft } from './draft.ts';
import { Finder } from './finder.ts';
import type { Column, Network } from './network.ts';
import { type Demand, Trials } from './trials.ts';

export interface Columns {
  columns: Column[];
  /** For each demand, the positions of the two columns that show it, in ascending order. */
  evidence: [number, number][];
}

/** A small graph gets several drafts. The work of one is reckoned as demands times gates. */
const WORK_OF_ALL_DRAFTS = 1_000_000;
const MOST_DRAFTS = 40;

/** What is spent on making a new column serve further demands. */
const MOST_FURTHER_DEMANDS = 60;
const CONFLICTS_PER_DEMAND = 100;

/** Few columns that show every demand. A limit makes them more, and never loses a demand. */
export function chooseColumns(network: Network, demands: readonly Demand[], poll: Poll): Columns {
  if (demands.length === 0) return { columns: [], evidence: [] };
  const trials = new Trials(network, demands);
  const wires: Wire[] = [];
  const wireOf = (i: number): Wire => (wires[i] ??= network.shows(demands[i], demands[i].move));

  /** A column from which the first of the demands can be shown, and as many of the next as go with it. */
  function freshColumn([first, ...others]: number[]): Column {
    let { column } = demands[first];
    anyLimitMetBy(() => {
      const finder = new Finder(network, poll);
      const wanted = [network.feasible, wireOf(first)];
      for (const other of others.slice(0, MOST_FURTHER_DEMANDS)) {
        if (finder.attempt([...wanted, wireOf(other)], CONFLICTS_PER_DEMAND) !== 'sat') continue;
        wanted.push(wireOf(other));
        column = finder.column();
      }
    });
    return column;
  }

  function draftIn(order: number[]): Columns {
    const draft = new Draft(demands, trials, order);
    while (draft.open.size > 0) {
      if (draft.extend()) continue;
      draft.add(freshColumn([...draft.open]));
      if (!draft.extend()) throw new Error('A column of the solver shows nothing in simulation.');
    }
    const { entries, evidence } = draft.pruned();
    const positions = new Map(entries.map((entry, i) => [entry, i]));
    return {
      columns: entries.map(({ column }) => column),
      evidence: evidence.map((pair) => {
        const [a, b] = pair.map((entry) => positions.get(entry)!);
        return [Math.min(a, b), Math.max(a, b)];
      }),
    };
  }

  let best = draftIn([...demands.keys()]);
  const drafts = Math.min(MOST_DRAFTS, WORK_OF_ALL_DRAFTS / (demands.length * network.size));
  for (let seed = 1; seed < drafts && !anyLimitMetBy(poll); seed++) {
    const next = draftIn(shuffled(demands.length, seed));
    if (next.columns.length < best.columns.length) best = next;
  }
  return best;
}

function shuffled(count: number, seed: number): number[] {
  const random = seededRandom(seed);
  const order: number[] = [];
  for (let i = 0; i < count; i++) order.splice(random(i + 1), 0, i);
  return order;
}
