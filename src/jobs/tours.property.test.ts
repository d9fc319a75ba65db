import { expect, test } from 'vitest';
import { Explicit } from '../engines/testing/brute-force.ts';
import { randomModel } from '../engines/testing/random-model.ts';
import { modelOf } from '../language/testing/models.ts';
import { seededRandom } from '../solvers/random.ts';
import { generate } from './generate.ts';

const MODELS = Number(process.env.MODELS ?? 60);
const seeds = [...Array(MODELS).keys()];

/** Every arrow has an event of its own, so each call has one outcome. */
function randomMachine(seed, arrows, hasGuards) {
  const random = seededRandom(seed);
  const count = 2 + random(4);
  const guard = () => [`n == ${random(4)}`, `n < ${random(4)} || on_`, `!on_ && n > ${random(3)}`][random(3)];
  const effect = () => ['n := (n + 1) % 4', 'on_ := !on_', `n := ${random(4)}`][random(3)];
  const lines = Array.from({ length: arrows }, (_, i) => {
    const when = hasGuards && random(2) ? `when ${guard()}` : '';
    return `S${random(count)} -> S${random(count)} on E${i} ${when} do ${hasGuards ? effect() : `n := ${random(4)}`}`;
  });
  // Both outputs are stored, whatever the other arrows write.
  lines.push(`Apart -> Apart on E${arrows} do n := 0, on_ := true`);
  return `output n: 0..3 output on_: bool init n == 0 && !on_
    ${lines.map((_, i) => `event E${i}`).join('\n')}
    machine M { initial state S0 state Apart
      ${Array.from({ length: count - 1 }, (_, i) => `state S${i + 1}`).join('\n')}
      ${lines.join('\n')} }`;
}

/** The rules that can be taken, and the fewest calls and restarts that take them all. */
function shortestTour(model) {
  const explicit = new Explicit(model);
  const [start] = explicit.initial;
  const movesFrom = (state) =>
    explicit.calls.flatMap((call) =>
      (explicit.successors(state, call) ?? []).map((next) => [next, 1 << call.action]),
    );
  const moves = new Map(explicit.reachable().map((state) => [state, [[start, 0], ...movesFrom(state)]]));
  const all = [...moves.values()].flat().reduce((mask, [, bit]) => mask | bit, 0);
  const points = new Map([[`${start} 0`, { state: start, mask: 0, steps: 0 }]]);
  for (const { state, mask, steps } of points.values()) {
    if (mask === all) {
      return { steps, taken: model.rules.filter((_, i) => all & (1 << i)).map(({ name }) => name) };
    }
    for (const [next, bit] of moves.get(state)) {
      const key = `${next} ${mask | bit}`;
      if (!points.has(key)) points.set(key, { state: next, mask: mask | bit, steps: steps + 1 });
    }
  }
}

function tourOf(text) {
  const model = modelOf(text);
  const { suite, traces } = generate({ model, cover: 'transitions' });
  const best = shortestTour(model);
  const taken = new Set(traces.flat().flatMap(({ rules }) => rules.map((rule) => model.rules[rule].name)));
  expect([...taken].sort(), text).toEqual(best.taken.toSorted());
  for (const { name, status } of suite.goals) {
    expect(status, text).toBe(taken.has(name) ? 'covered' : 'unreachable');
  }
  return { best: best.steps, tour: suite.tour ?? { steps: 0, shortest: true } };
}

test.each([
  ['without guards', 10, false],
  ['with guards, up to 12 goals', 9, true],
])('the tour is the shortest %s', (_, arrows, hasGuards) => {
  for (const seed of seeds) {
    const text = randomMachine(seed, arrows, hasGuards);
    const { best, tour } = tourOf(text);
    expect(tour, text).toEqual({ steps: best, shortest: true });
  }
});

test('beyond 12 goals the tour is close to the shortest', () => {
  const tours = seeds.slice(0, MODELS / 6).map((seed) => tourOf(randomMachine(seed, 15, true)));
  const total = (of) => tours.reduce((sum, each) => sum + of(each), 0);
  expect(tours.some(({ tour }) => !tour.shortest)).toBe(true);
  expect(total(({ tour }) => tour.steps)).toBeLessThan(1.1 * total(({ best }) => best));
});

test.each(['transitions', 'states', 'pairs', 'mcdc', 'boundaries', 'refusals'])(
  'listing states and searching sets agree on %s',
  (cover) => {
    const texts = seeds
      .slice(0, MODELS / 3)
      .flatMap((seed) => [randomModel(seed), randomMachine(seed, 4, true)]);
    let toured = 0;
    for (const text of texts) {
      // Nothing reads it, but states are not listed where anything is uncontrolled.
      const [listed, searched] = ['input', 'uncontrolled'].map((role) =>
        generate({ model: modelOf(`${text}\n${role} unread: bool`), cover }),
      );
      const verdicts = ({ suite }) => suite.goals.map(({ name, status }) => `${name} ${status}`);
      expect(searched.suite.tour).toBeUndefined();
      expect(verdicts(listed), text).toEqual(verdicts(searched));
      listed.suite.goals.forEach(({ step }, i) => {
        if (step === undefined) return;
        toured += 1;
        expect(searched.suite.goals[i].certainty, text).toBe('certain');
      });
    }
    expect(toured).toBeGreaterThan(5);
  },
);
