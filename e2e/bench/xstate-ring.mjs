// ring.tell for XState. It prints the number of events on the shortest path to the alarm, or with the argument `cover`,
// the number of transitions on the paths that `xstate/graph` makes for tests.
import { assign, createMachine } from 'xstate';
import { getShortestPaths } from 'xstate/graph';

const counting = (name) => ({
  guard: ({ context }) => context[name] < 99,
  actions: assign({ [name]: ({ context }) => context[name] + 1 }),
});

const ring = createMachine({
  context: { position: 0, a: 0, b: 0, alarmed: false },
  on: {
    Next: { actions: assign({ position: ({ context }) => (context.position + 1) % 10 }) },
    IncA: counting('a'),
    IncB: counting('b'),
    Reset: { actions: assign({ position: 0, a: 0, b: 0 }) },
    Alarm: {
      guard: ({ context }) => context.position === 9 && context.a === 99 && context.b === 99,
      actions: assign({ alarmed: true }),
    },
  },
});

const serializeState = ({ context }) => JSON.stringify(context);
if (process.argv[2] === 'cover') {
  // Its own key for a state includes the event that led there, without which no path would take `Reset`.
  const events = new Set();
  for (const { steps } of getShortestPaths(ring)) events.add(steps.at(-1).event.type);
  console.log([...events].filter((type) => type in ring.config.on).length);
} else {
  const [path] = getShortestPaths(ring, { toState: ({ context }) => context.alarmed, serializeState });
  console.log(path.weight);
}
