import { inputWire, type Wire } from '../../../solvers/circuit/circuit.ts';
import { copier } from '../../../encoding/system/netlists.ts';
import type { Poll } from '../../../solvers/limit.ts';
import type { Automaton } from './automaton.ts';
import { type Bit, type Cube, FrameSolver } from './frame-solver.ts';

/** States that lead to the target, which must be shown to be out of reach in so many steps. */
interface Obligation {
  cube: Cube;
  frame: number;
  /** The inputs with which they step into the successor. */
  choices: Wire[];
  successor?: Obligation;
}

/** A solver that has collected this many spent clauses is slower than a new one. */
const MOST_SPENT_CLAUSES = 1000;
const MOST_FAILED_DROPS = 1e9;
const MOST_HELPERS = 1;

function isSubset(small: Cube, large: Cube): boolean {
  let at = 0;
  for (let i = 0; i < large.length && at < small.length; i++) if (large[i] === small[at]) at += 1;
  return at === small.length;
}

/**
 * IC3 (Bradley, 2011), in the form of Eén, Mishchenko and Brayton (2011). Frame i excludes cubes that i steps cannot
 * reach. An obligation is never moved to a later frame, so a run that it finds is a shortest one.
 */
export class Ic3 {
  /** The work of the solvers that have been replaced. */
  private pastWork = 0;
  private readonly automaton: Automaton;
  private readonly target: Wire;
  /** Over a state and the inputs of a step: the target holds after it. */
  private readonly arrives: Wire;
  private readonly poll: Poll;
  /** Each cube is only in the last frame that excludes it. */
  private readonly frames: Cube[][] = [[]];
  private readonly solvers: (FrameSolver | undefined)[] = [];
  private readonly starts: FrameSolver;
  private lifter: FrameSolver;
  private readonly initialBits = new Set<Bit>();
  private readonly activity: Float64Array;
  private readonly permitted: Wire;
  private queries = 0;

  constructor(automaton: Automaton, target: Wire, poll: Poll) {
    this.automaton = automaton;
    this.target = target;
    const { circuit, latches } = automaton;
    const values = new Map(latches.map(({ current, value }) => [current, value]));
    this.arrives = copier(circuit.netlist, circuit, (input) => values.get(input)!)(target);
    this.poll = poll;
    this.starts = new FrameSolver(automaton, automaton.initial, poll);
    this.lifter = new FrameSolver(automaton, automaton.facts, poll);
    this.activity = new Float64Array(automaton.latches.length);
    this.permitted = automaton.circuit.all(automaton.steps);
    const initial = new Set(automaton.initial);
    automaton.latches.forEach(({ current }, i) => {
      for (const sign of [0, 1]) {
        if (initial.has(inputWire(current) ^ sign)) this.initialBits.add(2 * i + sign);
      }
    });
  }

  get work(): number {
    return this.solvers.reduce(
      (sum, each) => sum + (each?.solver.work ?? 0),
      this.pastWork + this.lifter.solver.work + 200 * this.queries,
    );
  }

  /**
   * Gives the first state and the inputs of each step of a run to the target, or undefined if there is none.
   * If the poll stops it, it can be called again.
   */
  run(): { start: Wire[]; choices: Wire[][] } | undefined {
    const { starts, target } = this;
    if (starts.isPossible([starts.lit(target)])) return { start: [], choices: [] };
    for (;;) {
      const last = this.frames.length - 1;
      for (let found = this.nextTrouble(last); found; found = this.nextTrouble(last)) {
        const first = this.block(found);
        if (first) return this.runFrom(first);
      }
      this.frames.push([]);
      if (this.propagate()) return undefined;
    }
  }

  private runFrom(first: Obligation): { start: Wire[]; choices: Wire[][] } {
    const choices: Wire[][] = [];
    for (let at: Obligation | undefined = first; at; at = at.successor) choices.push(at.choices);
    return {
      start: first.cube.map((bit) => inputWire(this.automaton.latches[bit >> 1].current) ^ (bit & 1)),
      choices,
    };
  }

  /** A state of a frame from which one step reaches the target. */
  private nextTrouble(frame: number): Obligation | undefined {
    const solver = this.solverAt(frame);
    if (!solver.isPossible([solver.lit(this.arrives)])) return undefined;
    return this.lifted(solver, frame, (lifter) => [lifter.lit(this.arrives)]);
  }

  private solverAt(frame: number): FrameSolver {
    this.queries += 1;
    this.poll();
    const old = this.solvers[frame];
    if (old && old.spent < MOST_SPENT_CLAUSES) return old;
    const { automaton } = this;
    const solver = new FrameSolver(
      automaton,
      [...automaton.steps, ...(frame === 0 ? automaton.initial : automaton.facts)],
      this.poll,
    );
    for (const cube of frame === 0 ? [] : this.frames.slice(frame).flat()) solver.exclude(cube);
    this.pastWork += old?.solver.work ?? 0;
    return (this.solvers[frame] = solver);
  }

  /** Widens the state that a solver has found to all those from which the same inputs lead to the same end. */
  private lifted(
    from: FrameSolver,
    frame: number,
    end: (lifter: FrameSolver) => number[],
    successor?: Obligation,
  ): Obligation {
    const [state, choices] = [from.state(), from.choices()];
    if (frame === 0) return { cube: state, frame, choices, successor };
    if (this.lifter.spent >= MOST_SPENT_CLAUSES) {
      this.pastWork += this.lifter.solver.work;
      this.lifter = new FrameSolver(this.automaton, this.automaton.facts, this.poll);
    }
    const { lifter, activity } = this;
    const wanted = [...end(lifter), lifter.lit(this.permitted)];
    const bits = state.toSorted((a, b) => activity[b >> 1] - activity[a >> 1]);
    const isLoose = lifter.isPossible(
      [...choices.map((wire) => lifter.lit(wire)), ...bits.map((bit) => lifter.now(bit))],
      wanted,
    );
    const core = new Set(lifter.solver.core());
    return {
      cube: isLoose ? state : state.filter((bit) => core.has(lifter.now(bit))),
      frame,
      choices,
      successor,
    };
  }

  private meetsInitial(cube: Cube): boolean {
    if (cube.some((bit) => this.initialBits.has(bit ^ 1))) return false;
    return this.starts.isPossible(cube.map((bit) => this.starts.now(bit)));
  }

  /** If no step from outside the cube in the frame before leads into it: the part of the cube that is enough for that. */
  private unreachablePart(cube: Cube, frame: number): Cube | undefined {
    const solver = this.solverAt(frame - 1);
    const { activity } = this;
    const nexts = cube.toSorted((a, b) => activity[b >> 1] - activity[a >> 1]).map((bit) => solver.next(bit));
    if (
      solver.isPossible(
        nexts,
        cube.map((bit) => solver.now(bit)),
      )
    ) {
      return undefined;
    }
    const core = new Set(solver.solver.core());
    const part = cube.filter((bit) => core.has(solver.next(bit)));
    if (!this.meetsInitial(part)) return part;
    const guard = cube.find((bit) => this.initialBits.has(bit ^ 1));
    return guard === undefined ? cube : cube.filter((bit) => bit === guard || part.includes(bit));
  }

  /** Returns the first state of a run, if the obligation cannot be met. */
  private block(root: Obligation): Obligation | undefined {
    const pending = [root];
    for (let top = pending.at(-1); top; top = pending.at(-1)) {
      const { cube, frame } = top;
      if (frame === 0) return top;
      const isBlocked = this.frames
        .slice(frame)
        .some((cubes) => cubes.some((known) => isSubset(known, cube)));
      const part = isBlocked ? undefined : this.unreachablePart(cube, frame);
      if (part) this.learn(this.generalised(part, frame, true), frame);
      if (isBlocked || part) pending.pop();
      else {
        pending.push(
          this.lifted(
            this.solvers[frame - 1]!,
            frame - 1,
            (lifter) => cube.map((bit) => lifter.next(bit)),
            top,
          ),
        );
      }
    }
    return undefined;
  }

  /** Drops what bits it can. With `getsHelp`, a state that stands in the way is first blocked itself (Hassan and others, 2013). */
  private generalised(start: Cube, frame: number, getsHelp: boolean): Cube {
    const { activity } = this;
    let cube = start;
    let failures = 0;
    for (const bit of start.toSorted((a, b) => activity[a >> 1] - activity[b >> 1])) {
      if (cube.length === 1 || failures > MOST_FAILED_DROPS) break;
      const smaller = cube.filter((other) => other !== bit);
      if (smaller.length === cube.length || this.meetsInitial(smaller)) continue;
      let part = this.unreachablePart(smaller, frame);
      for (
        let helpers = 0;
        !part && getsHelp && frame > 1 && helpers < MOST_HELPERS && this.blockPredecessor(smaller, frame - 1);
        helpers++
      ) {
        part = this.unreachablePart(smaller, frame);
      }
      failures = part ? 0 : failures + 1;
      cube = part ?? cube;
    }
    return cube;
  }

  private blockPredecessor(of: Cube, frame: number): boolean {
    const { cube } = this.lifted(this.solvers[frame]!, frame, (lifter) => of.map((bit) => lifter.next(bit)));
    const part = this.meetsInitial(cube) ? undefined : this.unreachablePart(cube, frame);
    if (part) this.learn(this.generalised(part, frame, false), frame);
    return part !== undefined;
  }

  /** Excludes the cube from that frame, and from as many later ones as it can. */
  private learn(start: Cube, from: number): void {
    let [cube, frame] = [start, from];
    while (frame < this.frames.length - 1) {
      const part = this.unreachablePart(cube, frame + 1);
      if (!part) break;
      [cube, frame] = [part, frame + 1];
    }
    for (const bit of cube) this.activity[bit >> 1] += 1;
    this.add(cube, frame, 1);
  }

  private add(cube: Cube, frame: number, firstNew: number): void {
    for (let at = 1; at <= frame; at++) {
      this.frames[at] = this.frames[at].filter(
        (known) => known.length < cube.length || !isSubset(cube, known),
      );
      if (at >= firstNew) this.solvers[at]?.exclude(cube);
    }
    this.frames[frame].push(cube);
  }

  /** Moves cubes on to the next frame. True if two frames have become equal, which makes them an invariant. */
  private propagate(): boolean {
    for (let frame = 1; frame < this.frames.length - 1; frame++) {
      for (const cube of this.frames[frame]) {
        const part = this.frames[frame].includes(cube) ? this.unreachablePart(cube, frame + 1) : undefined;
        if (part) this.add(part, frame + 1, part.length < cube.length ? 1 : frame + 1);
      }
      if (this.frames[frame].length === 0) return true;
    }
    return false;
  }
}
