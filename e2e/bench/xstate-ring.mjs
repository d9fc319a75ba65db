// ring.tell for XState. It prints the number of events on the shortest path to the alarm.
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

const [path] = getShortestPaths(ring, {
  toState: ({ context }) => context.alarmed,
  serializeState: ({ context }) => JSON.stringify(context),
});
console.log(path.weight);
