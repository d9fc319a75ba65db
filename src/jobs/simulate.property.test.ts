import { expect, test } from 'vitest';
import { randomSystem, trajectoryOf } from '../engines/testing/random-system.ts';
import { modelOf } from '../language/testing/models.ts';
import { generate } from './generate.ts';
import { simulate } from './simulate.ts';

const MODELS = Number(process.env.MODELS ?? 60);
const NOISE = 1e-6;
const SIGNS = { falling: -1, steady: 0, rising: 1 };

const cases = Array.from({ length: MODELS }, (_, seed) => {
  const system = randomSystem(seed);
  const model = modelOf(system.text);
  return { label: `seed ${seed}:\n${system.text}\n`, system, model, ...simulate({ model, limit: 150 }) };
});

function codeOf(landmarks, number) {
  return 2 * landmarks.filter((landmark) => landmark < number).length - Number(!landmarks.includes(number));
}

/** What is sure of each quantity between two samples: its least and greatest code, and perhaps its direction. */
function stretchOf({ quantities }, trajectory, at) {
  const around = trajectory.slice(Math.max(0, at - 2), at + 4);
  const isSmooth = at > 1 && around.length === 6 && around.every(({ hasJumped }) => !hasJumped);
  return quantities.map(({ landmarks }, q) => {
    const ends = [trajectory[at].numbers[q], trajectory[at + 1].numbers[q]];
    const changes = around.slice(1).map(({ numbers }, i) => numbers[q] - around[i].numbers[q]);
    const isSure = isSmooth && changes.every((change) => change * Math.sign(changes[0]) > NOISE);
    // Where it turns, it may touch a landmark between two samples.
    const margin = NOISE + (isSure || !isSmooth ? 0 : Math.max(...changes.map(Math.abs)));
    return {
      least: codeOf(landmarks, Math.min(...ends) - margin),
      most: codeOf(landmarks, Math.max(...ends) + margin),
      sign: isSure ? Math.sign(changes[0]) : undefined,
    };
  });
}

/** Follows the numbers through the tree: `lost` if no behaviour fits them, `cut` if they run into its limit. */
function follow({ system, nodes }, trajectory) {
  const pathTo = (index) => (index === undefined ? [] : [...pathTo(nodes[index].parent), index]);
  const nextOf = (index) =>
    nodes[index].ending === 'cycle' ? [pathTo(index)[nodes[index].loop]] : nodes[index].children;
  let current = new Set([...nodes.keys()].filter((index) => nodes[index].parent === undefined));
  let previous;
  for (let at = 0; at + 1 < trajectory.length; at++) {
    const stretch = stretchOf(system, trajectory, at);
    if (JSON.stringify(stretch) === previous) continue;
    previous = JSON.stringify(stretch);
    const fits = (index) =>
      stretch.every(({ least, most, sign }, q) => {
        const { state, moment } = nodes[index].step;
        const direction = SIGNS[moment.directions[q]];
        return least <= state[q] && state[q] <= most && (sign === undefined || (direction ?? sign) === sign);
      });
    current = new Set([...current].filter(fits));
    for (const index of current) {
      nextOf(index)
        .filter(fits)
        .forEach((next) => current.add(next));
    }
    if ([...current].some((index) => nodes[index].ending === 'truncated')) return 'cut';
    if (current.size === 0) return 'lost';
  }
  return 'found';
}

const whole = cases.filter(({ truncatedAt, flaw }) => truncatedAt === undefined && !flaw);

test('every numerically integrated trajectory is among the behaviours', () => {
  const outcomes = cases.map((each) => {
    const outcome = follow(each, trajectoryOf(each.system, 3000));
    const hasAllRoots =
      each.nodes.some(({ parent }) => parent !== undefined) || each.truncatedAt === undefined;
    if (hasAllRoots) expect(outcome, each.label).not.toBe('lost');
    return outcome;
  });
  expect(outcomes.filter((outcome) => outcome === 'found').length).toBeGreaterThan(MODELS / 2);
});

test('a trajectory that runs backwards is not among them', () => {
  const backwards = ({ system }) => ({
    ...system,
    stocks: system.stocks.map((stock) => ({ ...stock, slope: (...args) => -stock.slope(...args) })),
  });
  const lost = whole.filter((each) => follow(each, trajectoryOf(backwards(each), 3000)) === 'lost');
  expect(lost.length).toBeGreaterThan(whole.length / 3);
});

test('the tree and the symbolic search agree on which goals are reachable', () => {
  const statuses = cases.flatMap(({ label, model, nodes, truncatedAt }) =>
    generate({ model, abstract: true }).suite.goals.map(({ name, status }, goal) => {
      const isInTree = nodes.some(({ reaches }) => reaches.includes(goal));
      if (isInTree || truncatedAt === undefined) {
        expect(status, `${name} of ${label}`).toBe(isInTree ? 'covered' : 'unreachable');
      }
      return status;
    }),
  );
  for (const status of ['covered', 'unreachable']) {
    expect(statuses.filter((each) => each === status).length).toBeGreaterThan(MODELS / 2);
  }
});
