import { type Column, type Move, moved } from './network.ts';
import type { Demand, Trials } from './trials.ts';

export interface Entry {
  column: Column;
  /** By move, the demands that it would show from this column. */
  offers: Map<Group, number[]>;
}

/** The demands that have one move. */
interface Group {
  move: Move;
  /** The column from which the move shows most of those that are open. */
  best?: { entry: Entry; gain: number };
}

export type Evidence = [Entry, Entry];

/** A decision table in the making. A column that is one move from an earlier one shows a pair for the price of one. */
export class Draft {
  /** The positions of the demands that no two columns show yet. */
  readonly open: Set<number>;
  private readonly trials: Trials;
  private readonly groups: Group[];
  private readonly groupOf: Group[];
  private readonly entries = new Map<string, Entry>();

  /** Between equal moves, the earlier in `order` is made. */
  constructor(demands: readonly Demand[], trials: Trials, order: readonly number[]) {
    const byMove = new Map(order.map((i) => [demands[i].move.join(), { move: demands[i].move }]));
    this.open = new Set(order);
    this.trials = trials;
    this.groups = [...byMove.values()];
    this.groupOf = demands.map(({ move }) => byMove.get(move.join())!);
  }

  add(column: Column): void {
    if (this.entries.has(keyOf(column))) return;
    const entry: Entry = { column, offers: new Map() };
    this.entries.set(keyOf(column), entry);
    for (const demand of this.trials.shownFrom(column)) {
      const group = this.groupOf[demand];
      if (!entry.offers.has(group)) entry.offers.set(group, []);
      entry.offers.get(group)!.push(demand);
    }
    for (const group of entry.offers.keys()) this.consider(group, entry);
  }

  /** Makes the move that shows most. Returns false if no column has one that shows anything. */
  extend(): boolean {
    const gainOf = ({ best }: Group): number => best?.gain ?? 0;
    const group = this.groups.reduce((best, each) => (gainOf(each) > gainOf(best) ? each : best));
    if (!group.best) return false;
    const { column, offers } = group.best.entry;
    for (const demand of offers.get(group)!) this.open.delete(demand);
    group.best = undefined;
    for (const entry of this.entries.values()) this.consider(group, entry);
    this.add(moved(column, group.move));
    return true;
  }

  /** Leaves out each column that no demand needs, and gives every demand two of the others. */
  pruned(): { entries: Entry[]; evidence: Evidence[] } {
    const entries = [...this.entries.values()];
    const candidates = this.groupOf.map((): Evidence[] => []);
    for (const entry of entries) {
      for (const [{ move }, demands] of entry.offers) {
        const partner = this.entries.get(keyOf(moved(entry.column, move)));
        if (partner) for (const demand of demands) candidates[demand].push([entry, partner]);
      }
    }
    const dropped = new Set<Entry>();
    const isIntact = (evidence: Evidence): boolean => evidence.every((entry) => !dropped.has(entry));
    for (const entry of entries.toReversed()) {
      dropped.add(entry);
      const isSpare = [...entry.offers.values()].flat().every((demand) => candidates[demand].some(isIntact));
      if (!isSpare) dropped.delete(entry);
    }
    return {
      entries: entries.filter((entry) => !dropped.has(entry)),
      evidence: candidates.map((each) => each.find(isIntact)!),
    };
  }

  private consider(group: Group, entry: Entry): void {
    const gain = entry.offers.get(group)?.filter((demand) => this.open.has(demand)).length ?? 0;
    if (gain > (group.best?.gain ?? 0)) group.best = { entry, gain };
  }
}

const decoder = new TextDecoder();

function keyOf(column: Column): string {
  return decoder.decode(column);
}
