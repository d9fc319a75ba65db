import type { Fault, Model, State } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { Reference } from '../../model/reference.ts';
import { LimitReached, type Poll } from '../../solvers/limit.ts';
import { seededRandom } from '../../solvers/random.ts';
import { confirm } from '../replay.ts';
import { NO_NODE, type Pattern, type Stuck } from './circuit.ts';
import { classify, type Target } from './classify.ts';
import { collapse, type Collapsed } from './collapse.ts';
import { compile, type Compiled } from './compile.ts';
import { Effort } from './effort.ts';
import { blockOf } from './lanes.ts';
import { Packer } from './pack.ts';
import { dropSpare, patternsOf, revealedBy, shorten } from './prune.ts';
import { separate, type Separation } from './search.ts';
import { type Bench, Simulation } from './simulation.ts';

export type { Pattern };

export interface Generated {
  patterns: Pattern[];
  /** For each fault, the position of a pattern that reveals it. */
  outcomes: (number | 'none' | 'undecided')[];
}

const SEED = 1;
/** For a sequential circuit, where a question is asked on its own. */
const WORK_FOR_ONE = 5_000_000;
/** Variables times steps. */
const MOST_CHECKED_VALUES = 200_000;

/** Undefined unless the model is a deterministic Boolean circuit, and every fault a stuck variable. */
export function patternsFor(model: Model, faults: readonly Fault[], poll: Poll): Patterns | undefined {
  const compiled = faults.every(({ stuck }) => stuck) ? compile(model) : undefined;
  if (!compiled) return undefined;
  const sites = faults.map(({ stuck }) => ({ node: compiled.nodes[stuck!.variable], value: stuck!.code }));
  return sites.some(({ node }) => node === NO_NODE) ? undefined : new Patterns(model, compiled, sites, poll);
}

/** Test patterns for a circuit. Faults are given by their positions. */
export class Patterns {
  private readonly model: Model;
  private readonly nodes: number[];
  private readonly faults: Stuck[];
  private readonly collapsed: Collapsed;
  private readonly bench: Bench;

  constructor(model: Model, { circuit, nodes }: Compiled, faults: Stuck[], poll: Poll) {
    this.model = model;
    this.nodes = nodes;
    this.faults = faults;
    this.collapsed = collapse(circuit, faults);
    this.bench = { circuit, effort: new Effort(poll) };
  }

  /** Few patterns that reveal all they can. At the time limit it returns what it has. For one fault, a shortest one. */
  generate(): Generated {
    const { classes, classOf } = this.collapsed;
    const targets = classes.map(({ node, value }): Target => ({
      node,
      value,
      outcome: 'undecided',
      ease: 0,
    }));
    try {
      this.settle(targets);
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
    }
    const patterns = patternsOf(targets.toReversed());
    this.checkOnReference(patterns);
    const positions = new Map(patterns.map((pattern, i) => [pattern, i]));
    const outcomes = targets.map(({ outcome }) =>
      typeof outcome === 'string' ? outcome : positions.get(outcome)!,
    );
    return { patterns, outcomes: classOf.map((i) => outcomes[i]) };
  }

  /** All variables in each step. A stuck input has the value that the tester gave it. */
  run(pattern: Pattern, fault?: number): State[] {
    const inputs = idsWithRole(this.model, 'input');
    const stuck = fault === undefined ? undefined : this.faults[fault];
    return this.bench.circuit.run(blockOf([pattern]).steps, stuck).map((words, step) => {
      const state = this.nodes.map((node) => (node === NO_NODE ? 0 : words[node] & 1));
      inputs.forEach((id, i) => (state[id] = pattern[step][i]));
      return state;
    });
  }

  /** Whose outputs differ in some step from those of the reference fault, or else of the correct circuit. */
  differing(pattern: Pattern, faults: readonly number[], reference?: number): boolean[] {
    const { classes, classOf } = this.collapsed;
    const simulation = Simulation.of(this.bench, [pattern]);
    if (reference === undefined) return faults.map((fault) => simulation.revealing(this.faults[fault]) !== 0);
    const errors = new Map<number, string>();
    for (const fault of [reference, ...faults]) {
      const i = classOf[fault];
      if (!errors.has(i)) errors.set(i, this.wrongOutputs(simulation, classes[i]));
    }
    return faults.map((fault) => errors.get(classOf[fault]) !== errors.get(classOf[reference]));
  }

  /** For each pattern and each fault, 1 where the one reveals the other. */
  matrix(patterns: readonly Pattern[]): Uint8Array[] {
    const { classes, classOf } = this.collapsed;
    return revealedBy(this.bench, patterns, classes).map((revealed) => {
      const byClass = new Uint8Array(classes.length);
      for (const i of revealed) byClass[i] = 1;
      const row = new Uint8Array(classOf.length);
      classOf.forEach((i, fault) => (row[fault] = byClass[i]));
      return row;
    });
  }

  /** A shortest pattern on which the outputs under two faults differ. Without `a`, under none and under `b`. */
  separate(a: number | undefined, b: number): Separation {
    const { classes, classOf } = this.collapsed;
    const reference = a === undefined ? undefined : classes[classOf[a]];
    const fault = classes[classOf[b]];
    return reference === fault ? 'alike' : separate(this.bench, { reference, fault }, WORK_FOR_ONE);
  }

  private settle(targets: Target[]): void {
    const { bench } = this;
    if (this.faults.length === 1) {
      const found = this.separate(undefined, 0);
      targets[0].outcome = found === 'alike' ? 'none' : found;
      return;
    }
    const below = seededRandom(SEED);
    const random = (): number => below(2 ** 32) | 0;
    classify(bench, targets, random);
    if (!bench.circuit.isSequential) new Packer(bench, random).pack(targets);
    dropSpare(bench, targets);
    if (bench.circuit.isSequential) shorten(bench, targets);
  }

  /** Which outputs are wrong in which steps, as a text to compare. */
  private wrongOutputs(simulation: Simulation, fault: Stuck): string {
    const { isOutput } = this.bench.circuit;
    let response = '';
    simulation.follow(fault, 1, ({ changed, changes, revealed }, step) => {
      if (revealed !== 0) {
        const wrong = changed.subarray(0, changes).filter((node) => isOutput[node]);
        response += `${step}:${wrong.sort().join()};`;
      }
      return 1;
    });
    return response;
  }

  private checkOnReference(patterns: readonly Pattern[]): void {
    const reference = new Reference(this.model);
    const tick = { action: 0, args: [] };
    let values = 0;
    for (const pattern of patterns) {
      values += pattern.length * this.nodes.length;
      if (values > MOST_CHECKED_VALUES) return;
      const states = this.run(pattern);
      const isRun = states.every((state, step) =>
        step === 0 ? reference.isInitial(state) : reference.rulesTaken(states[step - 1], tick, state),
      );
      confirm(isRun, 'a run');
    }
  }
}
