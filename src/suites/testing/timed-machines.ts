import fc from 'fast-check';

// Random ordered machines with timers, as a system on a clock of its own. Times are milliseconds.

const STATES = 4;
const KEYS = 3;
const MOST_STEPS = 20;

const duration = fc.constantFrom(5, 30, 50, 60, 100, 110, 2000, 2010);
const upTo = (count) => fc.nat(count - 1);

const arrow = fc
  .record({ from: upTo(STATES), to: upTo(STATES), key: upTo(KEYS), time: duration, kind: upTo(3) })
  .map(({ kind, ...rest }) => ({ ...rest, kind: ['when', 'after', 'for'][kind] }))
  // Those that fire at once lead upwards, so every chain ends.
  .filter(({ from, to, kind }) => (kind === 'when' ? from < to : from !== to));

/** Two timers of the first state, of which a change of the key starts one. */
const rivals = fc.tuple(duration, duration).map(([after, held]) => [
  { from: 0, to: 1, key: 1, time: held, kind: 'for' },
  { from: 0, to: 2, time: after, kind: 'after' },
]);

const arrows = fc.array(arrow, { minLength: 2, maxLength: 6 });

export const machines = fc
  .tuple(rivals, arrows, arrows)
  .map(([racing, first, second]) => [[...racing, ...first], second]);

/** What a tester does. A wait may end before, at or after a deadline. */
export const walk = fc.array(
  fc.oneof(
    fc.record({ key: upTo(KEYS) }),
    fc.record({ time: fc.constantFrom(20, 49, 50, 100, 150, 1990, 2000) }),
  ),
  { minLength: 2, maxLength: 8 },
);

/** The steps of a suite for a walk, read off a system that keeps the model's time exactly. */
export function stepsOf(arrowsByMachine, moves) {
  const system = systemOf(arrowsByMachine, { lags: [0, 0], oversleep: 0 });
  const steps = [];
  function record(cause, key) {
    system.set('key', key);
    const [deadline, nextDeadline] = system.deadlines().map((time) => time / 1000);
    const expect = { at0: system.read('at0'), at1: system.read('at1') };
    const parts = [0, 1].map((m) => {
      const [own, next] = system.deadlines([m]).map((time) => time / 1000);
      return { outputs: [`at${m}`], calls: [], deadline: own, nextDeadline: next };
    });
    steps.push({ cause, set: { key }, expect, deadline, nextDeadline, parts });
  }
  record('start', 0);
  for (const { key, time } of moves) {
    if (key !== undefined) record('inputs', key);
    for (let left = time ?? 0; left > 0 && steps.length < MOST_STEPS;) {
      const last = steps.at(-1);
      const passing = Math.min(left, ...system.deadlines());
      last.seconds = passing / 1000;
      system.wait(last.seconds);
      record('time', last.set.key);
      left -= passing;
    }
  }
  return steps;
}

/** Each output lags by its own time, and every sleep is too long by `oversleep`. */
export function systemOf(arrowsByMachine, { lags, oversleep }) {
  let now = 0;
  let [key, keySince] = [undefined, 0];
  const histories = arrowsByMachine.map(() => [{ since: 0, state: 0 }]);

  function nextOf(m) {
    const { since, state } = histories[m].at(-1);
    const dueOf = (each) => {
      if (each.kind === 'after') return since + each.time;
      if (each.key !== key) return Infinity;
      return each.kind === 'when' ? now : Math.max(since, keySince) + each.time;
    };
    return arrowsByMachine[m]
      .filter(({ from }) => from === state)
      .map((each) => ({ m, to: each.to, kind: each.kind, due: dueOf(each) }));
  }
  function runUntil(end) {
    for (;;) {
      const [first] = [...histories.keys()].flatMap(nextOf).sort((a, b) => a.due - b.due);
      if (!first || first.due > end) break;
      now = first.due;
      histories[first.m].push({ since: now, state: first.to });
    }
    now = end;
  }
  return {
    set(_, value) {
      if (value !== key) [key, keySince] = [value, now];
      runUntil(now);
    },
    wait: (seconds) => runUntil(now + Math.round(1000 * seconds) + oversleep),
    /** The time left on each clock that runs. A state's `after` transitions share one. */
    deadlines(among = [...histories.keys()]) {
      const dues = among.flatMap((m) => {
        const duesOf = (wanted) => nextOf(m).flatMap(({ kind, due }) => (kind === wanted ? due : []));
        return [Math.min(...duesOf('after')), ...duesOf('for')];
      });
      return dues
        .filter(Number.isFinite)
        .map((due) => due - now)
        .sort((a, b) => a - b);
    },
    read(name) {
      const m = Number(name.at(-1));
      return histories[m].findLast(({ since }, i) => i === 0 || since + lags[m] <= now).state;
    },
  };
}
