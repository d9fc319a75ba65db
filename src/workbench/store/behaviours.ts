import { create } from 'zustand';
import { describeFailure } from '../../jobs/control.ts';
import type { SimulateResult } from '../../jobs/simulate.ts';
import type { Model } from '../../model/model.ts';
import { type Behaviour, behavioursOf } from '../../suites/behaviours.ts';
import { Stopped } from '../workers/host.ts';
import { simulationWorker } from '../workers/workers.ts';
import { currentAnalysis, useDocument } from './document.ts';
import { meaningOf } from './meaning.ts';
import { notify } from './notice.ts';
import { pauseAfterEdit } from './rerun.ts';

export interface Simulated extends SimulateResult {
  model: Model;
  meaning: string;
}

export interface SimulationOptions {
  /** Until it is chosen, it depends on the model. */
  jumps?: number;
  newLandmarks: boolean;
  graph: boolean;
}

/** What refers to nodes by their positions, which only expanding a tree leaves as they are. */
interface TreeView {
  expansions: number[];
  folded: ReadonlySet<number>;
  /** The last node of a behaviour that others are compared with. */
  pinned?: number;
}

interface BehavioursState extends TreeView {
  options: SimulationOptions;
  simulated?: Simulated;
  isRunning: boolean;
  /** The latest run was overtaken by an edit. */
  isSlow: boolean;
  /** Only the behaviours that reach it are listed. */
  goal?: string;
}

const NEW_TREE: TreeView = { expansions: [], folded: new Set(), pinned: undefined };
const START: BehavioursState = {
  ...NEW_TREE,
  options: { newLandmarks: false, graph: false },
  isRunning: false,
  isSlow: false,
};

export const useBehaviours = create<BehavioursState>(() => START);

/** With durations, little happens unless the tester moves. So the tree has moves, and the graph, which has none, is left out. */
export function optionsFor({ timing }: Model, chosen: SimulationOptions): Required<SimulationOptions> {
  const { jumps = timing === 'durations' ? 2 : 0 } = chosen;
  return timing === 'durations' ? { jumps, newLandmarks: false, graph: false } : { ...chosen, jumps };
}

export function cancelSimulation(): void {
  simulationWorker.stop();
  useBehaviours.setState({ isRunning: false });
}

/** Stops the work on an older text, and returns the milliseconds to wait before starting on the new one. */
export function overtakeSimulation(): number {
  const before = useBehaviours.getState();
  const isSlow = before.isSlow || before.isRunning;
  cancelSimulation();
  useBehaviours.setState({ isSlow });
  return before.simulated || isSlow ? pauseAfterEdit(isSlow) : 0;
}

async function run(view: TreeView): Promise<void> {
  cancelSimulation();
  const analysis = currentAnalysis();
  const { model } = analysis;
  if (!model) return;
  const options = optionsFor(model, useBehaviours.getState().options);
  const request = { ...options, model, expansions: view.expansions };
  useBehaviours.setState({ isRunning: true });
  try {
    const result = await simulationWorker.run((jobs) => jobs.simulate(request));
    useBehaviours.setState({
      ...view,
      simulated: { ...result, model, meaning: meaningOf(analysis) },
      isRunning: false,
      isSlow: false,
    });
  } catch (error) {
    if (error instanceof Stopped) return;
    useBehaviours.setState({ isRunning: false });
    notify(describeFailure('The simulation', error));
  }
}

export function simulateAnew(): void {
  void run(NEW_TREE);
}

export function changeSimulation(change: Partial<SimulationOptions>): void {
  useBehaviours.setState(({ options }) => ({ options: { ...options, ...change } }));
  simulateAnew();
}

export function expandNode(index: number): void {
  const { expansions, folded, pinned } = useBehaviours.getState();
  void run({ expansions: [...expansions, index], folded, pinned });
}

export function toggleFold(index: number): void {
  const folded = new Set(useBehaviours.getState().folded);
  if (!folded.delete(index)) folded.add(index);
  useBehaviours.setState({ folded });
}

export function listedBehaviours(
  { nodes, model }: Simulated,
  folded: ReadonlySet<number>,
  goal?: string,
): Behaviour[] {
  const position = model.goals.findIndex(({ name }) => name === goal);
  if (position < 0) return behavioursOf(nodes, folded);
  const reaching = behavioursOf(nodes).filter(({ path }) =>
    path.some((index) => nodes[index].reaches.includes(position)),
  );
  const [ends, onTheWay] = [
    new Set(reaching.map(({ end }) => end)),
    new Set(reaching.flatMap(({ path }) => path)),
  ];
  return behavioursOf(nodes, folded).filter(
    ({ end }) => ends.has(end) || (folded.has(end) && onTheWay.has(end)),
  );
}

useDocument.subscribe((now, before) => {
  if (now.opening === before.opening) return;
  simulationWorker.stop();
  useBehaviours.setState(START, true);
});
