import { type Circuit, HIGH, invert, LOW, type Wire } from '../../solvers/circuit/circuit.ts';
import { anyLimitMetBy, type LimitReached, type Poll } from '../../solvers/limit.ts';
import { Finder } from './finder.ts';
import type { Column, Move, Network, Pair } from './network.ts';

/** The column and the one that the move leads to show the pair. No smaller move does so anywhere. */
export interface Shown {
  verdict: 'shown';
  column: Column;
  move: Move;
}

export type Finding = Pair &
  (
    | Shown
    | { verdict: 'infeasible'; restrictions: number[] }
    | { verdict: 'unobservable' }
    | { verdict: 'undecided'; limit: LimitReached }
  );

/** A move of two causes, which showed the first to matter. */
interface Swap {
  cause: number;
  companion: number;
}

const MOST_LIKELY_COMPANIONS = 4;

/** Says of each pair whether two feasible columns can show that the cause matters to the effect. */
export function classify(network: Network, poll: Poll, onAnswer: () => void = () => {}): Finding[] {
  const swaps: Swap[] = [];
  let finder: Finder;
  let timeUp: LimitReached | undefined;
  return network.pairs.map((pair, i): Finding => {
    if (timeUp) return { ...pair, verdict: 'undecided', limit: timeUp };
    // The questions about one cause share most of their gates, and those about another would only slow it down.
    if (network.pairs[i - 1]?.cause !== pair.cause) finder = new Finder(network, poll);
    let finding: Finding | undefined;
    const limit = anyLimitMetBy(() => (finding = examine(network, finder, pair, swaps)));
    if (limit?.limit === 'time') timeUp = limit;
    onAnswer();
    return finding ?? { ...pair, verdict: 'undecided', limit: limit! };
  });
}

/** A new move of two causes is added to `swaps`. */
function examine(network: Network, finder: Finder, pair: Pair, swaps: Swap[]): Finding {
  const { circuit, feasible, restrictions } = network;
  const alone = [pair.cause];
  const worksBy = (move: Move): boolean => finder.isPossible([feasible, network.shows(pair, move)]);
  const shownBy = (move: Move): Finding => ({ ...pair, verdict: 'shown', column: finder.column(), move });
  if (worksBy(alone)) return shownBy(alone);
  if (!finder.isPossible([network.decides(pair, alone)])) return { ...pair, verdict: 'unobservable' };

  const tied = network.tiedTo(pair.cause);
  const likely = likelyCompanions(pair.cause, tied, swaps).map((companion) =>
    moveOf(pair.cause, [companion]),
  );
  const working = likely.find(worksBy);
  if (working) return shownBy(working);

  const goal = network.decides(pair, alone, tied);
  const inBoth = network.after(restrictions, alone, tied).map((second, i) => [restrictions[i], second]);
  const question = [goal, ...inBoth.flat()];
  if (!finder.isPossible(question)) {
    return { ...pair, verdict: 'infeasible', restrictions: finder.blame(goal, inBoth) };
  }

  const changes = tied.map((cause) => network.differs(cause));
  let companions = 1;
  while (!finder.isPossible([...question, atMost(circuit, changes, companions)])) companions++;
  const others = tied.filter((_, i) => finder.isHigh(changes[i]));
  if (others.length === 1) swaps.push({ cause: pair.cause, companion: others[0] });
  return shownBy(moveOf(pair.cause, others));
}

function moveOf(cause: number, companions: readonly number[]): Move {
  return [cause, ...companions].sort((a, b) => a - b);
}

/** An earlier swap with this cause can share both its columns, and one with the same companion can share one. */
function likelyCompanions(cause: number, tied: readonly number[], swaps: readonly Swap[]): number[] {
  const partners = swaps.flatMap((swap) =>
    swap.cause === cause ? swap.companion : swap.companion === cause ? swap.cause : [],
  );
  const usual = swaps.map(({ companion }) => companion).filter((companion) => tied.includes(companion));
  return [...new Set([...partners, ...usual])].slice(0, MOST_LIKELY_COMPANIONS);
}

function atMost(circuit: Circuit, wires: readonly Wire[], most: number): Wire {
  // By count: at least so many of the wires so far are high.
  const atLeast = Array.from({ length: most + 2 }, (_, count) => (count === 0 ? HIGH : LOW));
  for (const wire of wires) {
    for (let count = most + 1; count > 0; count--) {
      atLeast[count] = circuit.or(atLeast[count], circuit.and(atLeast[count - 1], wire));
    }
  }
  return invert(atLeast[most + 1]);
}
