import { elapsedOn } from '../../model/deadlines.ts';
import { allOf, compared, constant, type Expr, nodesOf, share } from '../../model/expr.ts';
import type { Clause, Deadline } from '../../model/model.ts';
import { conjunction } from '../../model/queries.ts';
import { BOOL, boundsOf } from '../../model/types.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import { problem } from '../problem.ts';
import type { Duration, Transition } from '../syntax/tree.ts';
import { bookkeeping } from './bookkeeping.ts';
import { type Chart, type ChartState, isIn, lineOf } from './chart.ts';
import type { Env } from './env.ts';
import { checkConstant } from './expressions.ts';

const MILLISECONDS_PER_DAY = 86_400_000;

export function checkDuration(env: Env, { amount, secondsPerUnit, span }: Duration): number {
  const units = amount.kind === 'number' ? amount.value : checkConstant(env, amount);
  const exact = units * secondsPerUnit * 1000;
  const milliseconds = Math.round(exact);
  if (milliseconds > LIMITS.days * MILLISECONDS_PER_DAY) throw pastLimit(span, LIMITS.days, 'days');
  if (milliseconds < 1 || Math.abs(exact - milliseconds) > 1e-4) {
    throw problem('type', span, 'A duration is a whole number of milliseconds, and at least 1 ms.');
  }
  return milliseconds;
}

/** The deadlines of an arrow from one source. States of one depth in one machine share the clock for `after`. */
export function checkTimers(
  env: Env,
  { after, held }: Transition,
  chart: Chart,
  source: ChartState,
  conditions: readonly Clause[],
): { deadlines: Deadline[]; guards: Clause[] } {
  const { context } = env;
  const timers: { deadlines: Deadline[]; guards: Clause[] } = { deadlines: [], guards: [] };
  const machine = context.machines[chart.machine].name;

  function add(keyword: string, duration: Duration, name: string, running: Expr, unbroken?: number): void {
    const { span } = duration;
    if (context.timing === 'clocked') {
      throw problem(
        'type',
        span,
        'A fault can have a duration only if the model has one, or has quantities.',
      );
    }
    const milliseconds = checkDuration(env, duration);
    // Beside quantities, code 1 stands for any time that is too short for a deadline.
    const due = context.timing === 'real-time' ? milliseconds + 1 : milliseconds;
    const clock = bookkeeping(context, { name, type: { kind: 'range', min: 0, max: 0 }, span });
    const slot = context.variables[clock];
    slot.type = { kind: 'range', min: 0, max: Math.max(due, boundsOf(slot.type).max) };
    const deadline = { milliseconds, clock, due, running: share(running), unbroken };
    timers.deadlines.push(deadline);
    const expr = compared('>=', elapsedOn(deadline), constant(due));
    timers.guards.push({ expr, text: `${keyword} ${context.textOf(duration)}`, span });
  }

  if (after) {
    add('after', after, `time in ${machine} at depth ${lineOf(source).length}`, isIn(context, chart, source));
  }
  if (held) {
    const condition = conjunction(conditions);
    if (nodesOf([condition]).some(({ kind }) => kind === 'argument')) {
      throw problem('type', held.span, 'An argument exists only in its call, so it cannot hold for a time.');
    }
    const { heldConditions } = context;
    if (!heldConditions.has(held)) heldConditions.set(held, heldConditions.size + 1);
    const name = `${machine}.${source.name.text} ${heldConditions.get(held)}`;
    const unbroken = bookkeeping(context, { name: `unbroken(${name})`, type: BOOL, span: held.span });
    add('for', held, `time held(${name})`, allOf([isIn(context, chart, source), condition]), unbroken);
  }
  return timers;
}
