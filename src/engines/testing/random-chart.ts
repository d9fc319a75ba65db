import { seeded } from './seeded.ts';

// Small statecharts as plain data, with their text. `ChartRunner` gives them a meaning of its own, which shares no code with the checker.

export const CONDITIONS = {
  a: ({ a }) => a,
  '!a': ({ a }) => !a,
  b: ({ b }) => b,
  'a && !b': ({ a, b }) => a && !b,
  'x == 1': ({ x }) => x === 1,
  'x < 2': ({ x }) => x < 2,
};

export const VALUES = { 0: () => 0, 1: () => 1, 2: () => 2, '(x + 1) % 3': ({ x }) => (x + 1) % 3 };

function randomMachine(random, name, isTimed, scale) {
  const { below, chance, pick } = random;
  const states = [];
  const value = (probability) =>
    chance(probability) && name === 'M' ? pick(Object.keys(VALUES)) : undefined;

  function grow(parent, depth) {
    return Array.from({ length: 2 + below(2 - Math.sign(depth)) }, (_, i) => {
      const state = { name: `${name}${states.length}`, parent, children: [] };
      states.push(state);
      // The first state has no entry, so that its start needs no rule of its own here.
      if (i > 0) state.entry = value(0.25);
      state.exit = value(0.15);
      if (depth < 2 && name === 'M' && chance(0.35)) {
        state.children = grow(state, depth + 1);
        state.history = chance(0.5);
      }
      return state;
    });
  }

  const top = grow(undefined, 0);
  const transition = () => {
    const event = chance(0.4) ? pick(['E', 'F']) : undefined;
    const after = isTimed && chance(event ? 0.1 : 0.5) ? scale * (1 + below(4)) : undefined;
    const guard = chance(event || after ? 0.35 : 1) ? pick(Object.keys(CONDITIONS)) : undefined;
    const held = isTimed && guard && chance(0.5) ? scale * (1 + below(3)) : undefined;
    return { source: pick(states), target: pick(states), event, after, guard, held, value: value(0.4) };
  };
  const transitions = Array.from({ length: states.length + below(3) }, transition);
  return { name, isOrdered: chance(0.7), top, states, transitions };
}

/** `scale` multiplies every duration. */
export function randomChart(seed, isTimed, scale = 1) {
  const random = seeded(seed);
  const machines = ['M', ...(random.chance(0.4) ? ['N'] : [])].map((name) =>
    randomMachine(random, name, isTimed, scale),
  );
  const [first] = machines;
  if (isTimed) first.transitions[0].after ??= 2 * scale;
  // Something must write `x`, or it would be open.
  first.transitions.at(-1).value ??= '1';
  const watched = machines.map(({ states }) => random.pick(states));
  const replaced = random.below(first.transitions.length);
  const { after, held, guard } = first.transitions[replaced];
  const changes = [
    { target: random.pick(first.states) },
    { value: random.pick(Object.keys(VALUES)) },
    after && { after: after + 1 },
    held && { held: held - 1 || undefined },
    guard && { guard: random.pick(Object.keys(CONDITIONS)) },
  ];
  const mutated = first.transitions.with(replaced, {
    ...first.transitions[replaced],
    ...random.pick(changes.filter(Boolean)),
  });
  const chart = { isTimed, longest: 5 * scale, machines, watched, wanted: random.below(3) };
  const faulty = { ...chart, machines: machines.with(0, { ...first, transitions: mutated }) };
  const text = [
    'input a, b: bool default false\noutput x: 0..2\noutput seen: bool\nevent E\nevent F\ninit x == 0',
    ...machines.map(writeMachine),
    `constraint seen == (${watched.map((state, i) => `${machines[i].name} == ${state.name}`).join(' && ')})`,
    `goal G: seen && x == ${chart.wanted}`,
    `invariant I: !(seen && x == ${chart.wanted})`,
    `fault Mutant { M.t${replaced}: ${writeTransition(mutated[replaced])} }`,
  ].join('\n');
  return { chart, faulty, text };
}

function writeTransition({ source, target, event, after, guard, held, value }) {
  const clauses = [
    event && `on ${event}`,
    after && `after ${after} ms`,
    guard && `when ${guard}`,
    held && `for ${held} ms`,
    value && `do x := ${value}`,
  ];
  return [`${source.name} -> ${target.name}`, ...clauses].filter(Boolean).join(' ');
}

function writeStates(states) {
  return states.map(({ name, entry, exit, history, children }, i) => {
    const body = [
      history && 'history',
      entry && `entry x := ${entry}`,
      exit && `exit x := ${exit}`,
      ...writeStates(children),
    ];
    const inside = body.filter(Boolean).join('\n');
    return `${i === 0 ? 'initial ' : ''}state ${name}${inside && ` {\n${inside}\n}`}`;
  });
}

function writeMachine({ name, isOrdered, top, transitions }) {
  const lines = [...writeStates(top), ...transitions.map((each, i) => `t${i}: ${writeTransition(each)}`)];
  return `${isOrdered ? 'ordered ' : ''}machine ${name} {\n${lines.join('\n')}\n}`;
}
