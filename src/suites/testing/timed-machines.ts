import fc from 'fast-check';

// Random ordered machines with timers, as model text and as a system on a clock of its own. Times are milliseconds.

const STATES = 4;
const KEYS = 3;

const duration = fc.constantFrom(5, 30, 50, 60, 100, 110, 2000, 2010);
const upTo = (count) => fc.nat(count - 1);

const arrow = fc
  .record({ from: upTo(STATES), to: upTo(STATES), key: upTo(KEYS), time: duration, kind: upTo(3) })
  .map(({ kind, ...rest }) => ({ ...rest, kind: ['when', 'after', 'for'][kind] }))
  // Those that fire at once lead upwards, so every chain ends.
  .filter(({ from, to, kind }) => (kind === 'when' ? from < to : from !== to));

export const machines = fc.array(fc.array(arrow, { minLength: 3, maxLength: 6 }), { minLength: 2, maxLength: 2 });

/** The steps of a kept test. A wait may end before, at or after a deadline. */
export const walk = fc.array(
  fc.oneof(
    upTo(KEYS).map((key) => `next set key := ${key}`),
    fc.constantFrom(20, 49, 50, 100, 150, 1990, 2000).map((time) => `wait ${time} ms`),
  ),
  { minLength: 4, maxLength: 10 },
);

export function textOf(arrowsByMachine, within) {
  const trigger = ({ kind, key, time }) =>
    ({ when: `when key == ${key}`, after: `after ${time} ms`, for: `when key == ${key} for ${time} ms` })[kind];
  const parts = arrowsByMachine.map((arrows, m) => {
    const states = Array.from({ length: STATES }, (_, i) => `S${m}${i}`);
    return `output at${m}: 0..${STATES - 1}
      ordered machine M${m} {
        initial state ${states[0]}
        state ${states.slice(1).join(', ')}
        ${arrows.map((each) => `${states[each.from]} -> ${states[each.to]} ${trigger(each)}`).join('\n')}
      }
      ${states.map((state, i) => `constraint (M${m} == ${state}) == (at${m} == ${i})`).join('\n')}`;
  });
  return `input key: 0..${KEYS - 1}\n${parts.join('\n')}\n${within ? `refine at0 { within ${within} ms }` : ''}\n`;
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
    return arrowsByMachine[m].filter(({ from }) => from === state).map((each) => ({ m, to: each.to, due: dueOf(each) }));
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
    read(name) {
      const m = Number(name.at(-1));
      return histories[m].findLast(({ since }, i) => i === 0 || since + lags[m] <= now).state;
    },
  };
}
