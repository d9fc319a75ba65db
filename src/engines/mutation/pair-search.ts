import { faultyModel } from '../../model/faults.ts';
import type { Call, Fault, Model, State, Step } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { everyValuation } from '../../model/reference.ts';
import { wholeToleranceOf } from '../../model/refinement.ts';
import { sizeOf } from '../../model/types.ts';
import type { Poll } from '../../solvers/limit.ts';
import { Unsettled, unlessUnsettled } from '../direct/deduction.ts';
import { areSame, occasionsAt, occasionsOf } from './direct-player.ts';
import { DirectStepper } from '../direct/stepper.ts';

const MOST_EDGES = 50_000;
const MOST_MOVES = 256;

/** A state of the model, with a shortest way to it. */
interface Place extends Step {
  from?: Place;
  depth: number;
  edges: Edge[];
}

interface Edge {
  from: Place;
  call: Call;
  inputs: readonly number[];
  to: Place;
}

/** The model and the mutant after the same moves, in different states. */
interface Pair {
  edge: Edge;
  theirs: State;
  last?: Pair;
}

/** The mutant is like the model until it has no next state, which is first so here. */
export interface DeadEnd {
  state: State;
  call: Call;
}

/** A small model that leaves no choice, written out. Telling a mutant from it then takes a few steps, and no solver. */
export class PairSearch {
  private readonly model: Model;
  private readonly poll: Poll;
  /** For each occasion, nearest to the start first. */
  private readonly edges = new Map<string, Edge[]>();
  private readonly outputs: { id: number; tolerance: number }[];

  /** Undefined if the model is not of that kind. */
  static of(model: Model, poll: Poll): PairSearch | undefined {
    const isClosed = model.timing === 'clocked' && idsWithRole(model, 'uncontrolled').length === 0;
    return isClosed ? unlessUnsettled(() => new PairSearch(model, poll)) : undefined;
  }

  private constructor(model: Model, poll: Poll) {
    this.model = model;
    this.poll = poll;
    this.outputs = idsWithRole(model, 'output').map((id) => ({ id, tolerance: wholeToleranceOf(model, id) }));
    for (const edge of edgesOf(model, poll)) {
      for (const occasion of occasionsAt(model, edge.from.state, edge.call.action)) {
        if (!this.edges.has(occasion)) this.edges.set(occasion, []);
        this.edges.get(occasion)!.push(edge);
      }
    }
  }

  /** A run of the model at whose end the mutant shows other outputs, or that there is none. Undefined leaves it to the solvers. */
  tell(mutant: Fault): Step[] | 'alike' | DeadEnd | undefined {
    const occasions = occasionsOf(this.model, mutant);
    return occasions && unlessUnsettled(() => this.search(mutant, occasions));
  }

  private search(mutant: Fault, occasions: readonly string[]): Step[] | 'alike' | DeadEnd {
    const stepper = new DirectStepper(faultyModel(this.model, mutant));
    const pairs: Pair[] = [];
    const seen = new Set<string>();
    const deadEnds: Edge[] = [];
    const follow = (edge: Edge, from: State, last?: Pair): void => {
      const theirs = stepper.step(from, edge.call, edge.inputs);
      if (!theirs && !last) return void deadEnds.push(edge);
      if (!theirs || seen.size > MOST_EDGES) throw new Unsettled();
      // Once the two are together again, they can only part on an occasion, and all of those are followed anyway.
      const key = `${edge.to.state.join()} ${theirs.join()}`;
      if (areSame(theirs, edge.to.state) || seen.has(key)) return;
      seen.add(key);
      pairs.push({ edge, theirs, last });
    };
    for (const edge of occasions.flatMap((occasion) => this.edges.get(occasion) ?? [])) {
      follow(edge, edge.from.state);
    }
    if (deadEnds.length > 0) {
      // A way to where the two part might lead through a dead end.
      if (pairs.length > 0) throw new Unsettled();
      const { from, call } = deadEnds.reduce((first, edge) =>
        edge.from.depth < first.from.depth ? edge : first,
      );
      return { state: from.state, call };
    }
    for (const pair of pairs) {
      this.poll();
      const { edge, theirs } = pair;
      if (this.outputs.some(({ id, tolerance }) => Math.abs(theirs[id] - edge.to.state[id]) > tolerance)) {
        return runTo(pair);
      }
      for (const next of edge.to.edges) follow(next, theirs, pair);
    }
    return 'alike';
  }
}

function edgesOf(model: Model, poll: Poll): Edge[] {
  const inputs = model.variables.filter(({ role }) => role === 'input');
  const countOf = (slots: Model['actions'][number]['parameters']): number =>
    slots.reduce((product, { type }) => product * sizeOf(type), 1);
  const calls = model.actions.reduce((sum, { parameters }) => sum + countOf(parameters), 0);
  if (Math.max(calls, 1) * countOf(inputs) > MOST_MOVES) throw new Unsettled();
  const settings = [...everyValuation(inputs)];
  const moves = model.actions.flatMap(({ parameters }, action) =>
    [...everyValuation(parameters)].flatMap((args) =>
      settings.map((codes) => ({ call: { action, args }, inputs: codes })),
    ),
  );

  const stepper = new DirectStepper(model);
  const places = new Map<string, Place>();
  const placeOf = (state: State, from?: Place, call?: Call): Place => {
    const key = state.join();
    if (!places.has(key)) places.set(key, { state, from, depth: from ? from.depth + 1 : 0, call, edges: [] });
    return places.get(key)!;
  };
  for (const first of settings.map((codes) => stepper.start(codes))) if (first) placeOf(first);
  for (const from of places.values()) {
    poll();
    if (places.size * moves.length > MOST_EDGES) throw new Unsettled();
    for (const move of moves.filter(({ call }) => stepper.permits(from.state, call))) {
      const state = stepper.step(from.state, move.call, move.inputs);
      if (state) from.edges.push({ ...move, from, to: placeOf(state, from, move.call) });
    }
  }
  return [...places.values()].flatMap(({ edges }) => edges);
}

function runTo(end: Pair): Step[] {
  const steps: Step[] = [];
  let parting = end;
  for (let pair: Pair | undefined = end; pair; pair = pair.last) {
    steps.push({ call: pair.edge.call, state: pair.edge.to.state });
    parting = pair;
  }
  for (let place: Place | undefined = parting.edge.from; place; place = place.from) {
    steps.push({ call: place.call, state: place.state });
  }
  return steps.reverse();
}
