import { type Law, splitConstraints } from '../../encoding/qualitative/laws.ts';
import type { TimedModel } from '../../encoding/timeline.ts';
import type { Quantity } from '../../encoding/qualitative/quantities.ts';
import { holds } from '../../model/evaluate.ts';
import type { Clause, State } from '../../model/model.ts';
import { type Bounds, sizeOf } from '../../model/types.ts';
import type { TraceStep } from '../replay.ts';
import { causalOrder, type Cell, type Equation, Equations, rateCell, valueCell } from './equations.ts';
import { accurateStep, rungeKutta } from './integrate.ts';
import { Sample } from './sample.ts';

/** A cell, and the numbers that a qualitative state lets it have. */
interface Signal extends Bounds {
  cell: Cell;
}

const SIGNS: Bounds[] = [
  { min: -Infinity, max: 0 },
  { min: 0, max: 0 },
  { min: 0, max: Infinity },
];

/** Less than this beyond a landmark is noise, and within `NEAR` of one is on it. */
const NOISE = 1e-7;
const NEAR = 1e-4;
const HUGE = 1e5;
const MOST_STEPS = 1500;

/** Follows a behaviour with one sample of numbers, for as long as the numbers agree with it. */
export class Attempt {
  readonly times: number[] = [];
  readonly rows: Float64Array[] = [];
  /** When each step of the behaviour begins. */
  readonly marks: number[] = [];
  readonly sample: Sample;
  /** The number of times that an equation was solved. */
  effort = 0;
  private readonly model: TimedModel;
  private readonly quantities: Quantity[];
  private readonly cells: Float64Array;
  private time = 0;

  constructor(model: TimedModel, seed: number) {
    this.model = model;
    this.quantities = model.timeline.quantities;
    this.sample = new Sample(model.timeline, seed);
    this.cells = new Float64Array(2 * model.variables.length);
  }

  follows(steps: readonly TraceStep[]): boolean {
    return steps.every((step, i) => {
      this.marks.push(this.time);
      if (!step.moment!.isPoint) return this.pass(step, steps[i + 1]);
      const saturates =
        i > 0 &&
        this.quantities.some(
          ({ id, rate, direction }) => rate !== direction && step.state[id] !== steps[i - 1].state[id],
        );
      return (step.moment!.cause === 'time' && !saturates) || this.land(step, i === 0);
    });
  }

  private equationsOf(laws: readonly Law[], state: State, previous?: Float64Array): Equation[] {
    const { timeline } = this.model;
    const types = new Map(this.quantities.map(({ id, type }) => [id, type]));
    const isTrue = (condition: Law['conditions'][number]): boolean =>
      holds(timeline.translate(condition), { state, isEnabled: () => false });
    return new Equations({ sample: this.sample, cells: this.cells, previous, types, holds: isTrue }).of(laws);
  }

  private signalsOf(state: State): Signal[] {
    return this.quantities.flatMap(({ id, rate, isTracked }) => [
      { cell: valueCell(id), ...this.sample.boundsOf(id, state[id]) },
      ...(isTracked ? [{ cell: rateCell(id), ...SIGNS[state[rate] + 1] }] : []),
    ]);
  }

  /** An open interval includes its ends here, because a value that has just left one is still on it. */
  private isWithin({ cell, min, max }: Signal, slack: number): boolean {
    const value = this.cells[cell];
    if (min === max && !Number.isFinite(min)) {
      return Math.abs(value) > HUGE && Math.sign(value) === Math.sign(min);
    }
    const margin = (min === max ? NEAR : slack) * (1 + Math.abs(value));
    return value >= min - margin && value <= max + margin;
  }

  private isIn(state: State): boolean {
    const isInside = ({ cell, min, max }: Signal): boolean =>
      min === max || (min < this.cells[cell] && this.cells[cell] < max);
    return this.signalsOf(state).every((signal) => this.isWithin(signal, 0) && isInside(signal));
  }

  /** Finds numbers for the first state, or for the state after a jump. */
  private land({ state, rules }: TraceStep, isFirst: boolean): boolean {
    const { source, laws } = this.model.timeline;
    const plainLawsIn = (clauses: Clause[]): Law[] =>
      splitConstraints(clauses).laws.filter(({ conditions }) => conditions.length === 0);
    const taken = rules.map((position) => source.rules[position]);
    const written = new Set(taken.flatMap((rule) => rule.writes.map((write) => write.variable)));
    const equations = [
      ...this.equationsOf(isFirst ? plainLawsIn(source.initial) : [], state),
      ...this.equationsOf(plainLawsIn(taken.flatMap((rule) => rule.effects)), state, this.cells.slice()),
      ...this.equationsOf(laws, state),
    ];
    const kept = this.quantities.filter(
      ({ id, isKept, sources }) => !isFirst && isKept && !sources && !written.has(id),
    );
    const signals = new Map(this.signalsOf(state).map((signal) => [signal.cell, signal]));
    // What would be kept is free to be chosen, and the rest follows from it.
    const free = this.quantities
      .filter((quantity) => !kept.includes(quantity))
      .sort((a, b) => Number(b.isKept) - Number(a.isKept));
    const unknown = new Set([
      ...free.map(({ id }) => valueCell(id)),
      ...[...signals.keys()].filter((cell) => cell % 2 === 1),
    ]);
    const assume = (cell: Cell): void => void (this.cells[cell] = this.sample.within(signals.get(cell)!));
    for (const cell of unknown) {
      if (signals.get(cell)!.min !== signals.get(cell)!.max) continue;
      assume(cell);
      unknown.delete(cell);
    }
    this.effort += causalOrder(equations, unknown, assume).length + equations.length;
    this.record();
    return equations.every((equation) => equation.isMet()) && this.isIn(state);
  }

  /** Integrates through an interval, up to the next point or to the moment of a jump. */
  private pass({ state, moment }: TraceStep, next?: TraceStep): boolean {
    const { cells, sample, model } = this;
    const equations = this.equationsOf(model.timeline.laws, state);
    const isHeld = ({ direction }: Quantity): boolean => sizeOf(model.variables[direction].type) === 1;
    const movers = this.quantities.filter(
      (quantity) => (quantity.isKept && !quantity.sources) || isHeld(quantity),
    );
    const drift = ({ id, rate, isTracked }: Quantity): void => {
      const isKnown = isTracked || (moment!.directions[id] ?? 'any') !== 'any';
      cells[rateCell(id)] = isKnown ? state[rate] * sample.scale() : 0;
    };
    const dependent = this.quantities.filter((quantity) => !movers.includes(quantity));
    const unknown = new Set(
      [...movers.map(({ id }) => rateCell(id)), ...dependent.map(({ id }) => valueCell(id))].sort(
        (a, b) => (a % 2) - (b % 2),
      ),
    );
    const solve = causalOrder(equations, unknown, (cell) => {
      // What no equation gives moves evenly, as the behaviour says.
      const quantity = this.quantities.find(({ id }) => id === cell >> 1)!;
      if (!movers.includes(quantity)) movers.push(quantity);
      drift(quantity);
    });

    const isSaturated = movers.map(({ rate, direction }) => rate !== direction && state[direction] === 0);
    const slopes = (values: Float64Array): Float64Array => {
      movers.forEach(({ id }, i) => (cells[valueCell(id)] = values[i]));
      for (const step of solve) step();
      this.effort += solve.length + 1;
      return values.map((_, i) => (isSaturated[i] ? 0 : cells[rateCell(movers[i].id)]));
    };
    const signals = this.signalsOf(state);
    const arrives = next?.moment!.cause === 'time';
    const end = arrives
      ? Infinity
      : this.time + (next?.moment!.cause === 'transition' ? 0.01 : 0.25) * sample.scale();
    const isLimit =
      arrives &&
      next.moment!.directions.every(
        (direction, id) =>
          direction === 'steady' || !Number.isFinite(sample.boundsOf(id, next.state[id]).min),
      );

    let values: Float64Array = Float64Array.from(movers, ({ id }) => cells[valueCell(id)]);
    for (let count = 0, most = 1e-3; count < MOST_STEPS; count++) {
      const step = accurateStep(slopes, values, Math.min(most, end - this.time, 0.02 + this.time / 8));
      if (!step) return false;
      const speeds = slopes(step.to);
      if (!signals.every((signal) => this.isWithin(signal, NOISE))) {
        return (
          arrives &&
          count > 0 &&
          this.stopAtCrossing((length) => slopes(rungeKutta(slopes, values, length)), step.length, signals) &&
          this.arriveIn(next.state)
        );
      }
      if (!equations.every((equation) => equation.isMet())) return false;
      [values, most] = [step.to, step.next];
      this.time += step.length;
      this.record();
      if (this.time >= end - 1e-12) return this.isIn(state);
      const hasSettled = speeds.every(
        (speed, i) => Math.abs(speed) * (1 + this.time) < NEAR || Math.abs(values[i]) > HUGE,
      );
      if (hasSettled && arrives) return isLimit && this.arriveIn(next.state);
    }
    return false;
  }

  private stopAtCrossing(
    goTo: (length: number) => unknown,
    length: number,
    signals: readonly Signal[],
  ): true {
    let [before, after] = [0, length];
    for (let round = 0; round < 40; round++) {
      const middle = (before + after) / 2;
      goTo(middle);
      if (signals.every((signal) => this.isWithin(signal, NOISE))) before = middle;
      else after = middle;
    }
    goTo(before);
    this.time += before;
    return true;
  }

  private arriveIn(state: State): boolean {
    if (!this.isIn(state)) return false;
    for (const { cell, min, max } of this.signalsOf(state)) {
      if (min === max && Number.isFinite(min)) this.cells[cell] = min;
    }
    this.record();
    return true;
  }

  private record(): void {
    this.times.push(this.time);
    this.rows.push(this.cells.slice());
  }
}
