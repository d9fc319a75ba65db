import { createContext, runInContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { modelOf } from '../../language/testing/models.ts';
import { Reference } from '../../model/reference.ts';
import { boundsOf } from '../../model/types.ts';
import { loops, textOf } from './testing/files.ts';

const OPENING = 'x = 0; y = 1; p = false; MAX = 2;';
const guard = fc.constantFrom(
  '',
  'p',
  '!p && x < 3',
  'x <= MAX',
  'x == 2',
  'y',
  '1 < y || p',
  'x > y',
  'y % 2 != 0',
  'x != 9',
);
const statement = fc.constantFrom(
  'x++',
  'x += 2',
  'x = 0',
  'x = 7',
  'x--',
  'y++',
  'y = -1',
  'y = x',
  'p = !p',
  'p = x > 1',
  'if (p) y += 1',
);
const edges = fc.array(fc.tuple(guard, fc.array(statement, { maxLength: 2 })), {
  minLength: 1,
  maxLength: 4,
});
const choices = fc.array(fc.nat(11), { minLength: 25, maxLength: 25 });

test('a walk permits the same edges as JavaScript, and stays within the types', () => {
  const property = fc.property(edges, choices, (scripts, walk) => {
    const model = modelOf(
      textOf(loops([OPENING], ...scripts.map(([when, does], i) => [`e${i}`, when, does.join(';')]))),
    );
    const reference = new Reference(model);
    const world = createContext({});
    const stateNow = () =>
      model.variables.map(({ name, type }) => Math.min(Number(world[name] ?? 0), boundsOf(type).max));
    const callOf = (action) => ({ action, args: [] });

    runInContext(OPENING, world);
    expect(reference.isInitial(stateNow())).toBe(true);
    for (const choice of walk) {
      const before = stateNow();
      const open = [...scripts.keys()].filter((i) => runInContext(scripts[i][0] || 'true', world));
      expect([...scripts.keys()].filter((i) => reference.isPermitted(before, callOf(i)))).toEqual(open);
      if (open.length === 0) return;
      const taken = open[choice % open.length];
      runInContext(scripts[taken][1].join(';'), world);
      expect(reference.rulesTaken(before, callOf(taken), stateNow())).toBeDefined();
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.MODELS ?? 40) });
}, 120_000);
