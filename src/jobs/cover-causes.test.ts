import { describe, expect, it } from 'vitest';
import { decide } from '../engines/causes/decision-table.ts';
import { examples, modelOf } from '../language/testing/models.ts';
import { causeGraphOf, isGraph } from '../model/cause-graph.ts';
import { LimitReached } from '../solvers/limit.ts';
import { seededRandom } from '../solvers/random.ts';
import { isPairGoal } from '../suites/decision-table.ts';
import { generate } from './generate.ts';

const tableOf = (text) => generate({ model: modelOf(text), cover: 'causes' });
const pairsOf = ({ suite }) => suite.goals.filter(isPairGoal).map(({ pair }) => pair);
const verdictsOf = (text) =>
  pairsOf(tableOf(text)).map(({ cause, verdict, companions = [] }) =>
    [cause, verdict, ...companions].join(' '),
  );

/** A graph as text, and as functions that know nothing of Telltale. */
function randomGraph(seed) {
  const random = seededRandom(seed);
  const causes = Array.from({ length: 2 + random(5) }, (_, i) => `c${i}`);
  const nodes = causes.map((name, i) => ({ name, reach: [i], at: (row) => ((row >> i) & 1) === 1 }));
  const lines = [`input ${causes.join(', ')}: bool`];
  const effects = [];
  for (let left = 1 + random(5); left > 0; left--) {
    const inputs = Array.from({ length: 2 + random(2) }, () => nodes[random(nodes.length)]);
    const negated = inputs.map(() => random(3) === 0);
    const op = ['&&', '||', '&&', '||', '!='][random(5)];
    const join = { '&&': (a, b) => a && b, '||': (a, b) => a || b, '!=': (a, b) => a !== b }[op];
    const isEffect = left === 1 || random(2) === 0;
    const mask = isEffect && random(3) === 0 ? effects.at(-1) : undefined;
    const node = {
      name: `n${left}`,
      reach: [...inputs, mask].flatMap((input) => input?.reach ?? []),
      at: (row) => !mask?.at(row) && inputs.map((input, i) => input.at(row) !== negated[i]).reduce(join),
    };
    const gate = inputs.map(({ name }, i) => (negated[i] ? '!' : '') + name).join(` ${op} `);
    lines.push(`${isEffect ? 'output' : 'var'} ${node.name}: bool`);
    lines.push(`constraint ${node.name} == (${mask ? `${mask.name} ? false : ` : ''}${gate})`);
    nodes.push(node);
    if (isEffect) effects.push(node);
  }
  const rules = Array.from({ length: random(4) }, () => {
    const first = random(causes.length);
    const kind = random(4);
    const members = nodes.slice(first, first + 2 + (kind === 3 ? 0 : random(2)));
    const names = members.map(({ name }) => name);
    const count = (row) => members.filter(({ at }) => at(row)).length;
    const { text, holds } = [
      { text: `count(${names.join(', ')}) <= 1`, holds: (row) => count(row) <= 1 },
      { text: `count(${names.join(', ')}) == 1`, holds: (row) => count(row) === 1 },
      { text: names.join(' || '), holds: (row) => count(row) >= 1 },
      { text: `${names[0]} -> ${names[1]}`, holds: (row) => !members[0].at(row) || members[1].at(row) },
    ][kind];
    const bits = members.flatMap(({ reach }) => reach).reduce((all, i) => all | (1 << i), 0);
    return { line: lines.push(`constraint ${text}`), holds, bits };
  });
  return { text: lines.join('\n'), causes, effects, rules };
}

const bitCount = (bits) => bits.toString(2).replaceAll('0', '').length;

function shows(effect, bit, a, b) {
  const decides = (row) => effect.at(row) !== effect.at(row ^ bit);
  return ((a ^ b) & bit) !== 0 && effect.at(a) !== effect.at(b) && decides(a) && decides(b);
}

/** The fewest causes in which two rows differ that keep the rules and show the pair. */
function smallestChange({ causes, rules }, kept, effect, bit) {
  let tied = bit;
  for (const { bits } of rules.flatMap(() => rules)) if (bits & tied) tied |= bits;
  const rows = [...Array(2 ** causes.length).keys()].filter((row) => kept.every(({ holds }) => holds(row)));
  const changes = rows.flatMap((a) =>
    rows.filter((b) => ((a ^ b) & ~tied) === 0 && shows(effect, bit, a, b)).map((b) => bitCount(a ^ b)),
  );
  return Math.min(...changes);
}

describe('decision tables', () => {
  it('agree with brute force on random graphs', () => {
    const seen = new Set();
    for (let seed = 0; seed < Number(process.env.MODELS ?? 150); seed++) {
      const graph = randomGraph(seed);
      const { text, causes, effects, rules } = graph;
      const result = tableOf(text);
      const rows = result.suite.tests.map(({ steps: [{ set, expect: expected }] }) => {
        const row = causes.reduce((bits, name, i) => bits | (Number(set[name]) << i), 0);
        expect(
          rules.every(({ holds }) => holds(row)),
          text,
        ).toBe(true);
        expect(expected, text).toEqual(Object.fromEntries(effects.map(({ name, at }) => [name, at(row)])));
        return row;
      });
      const pairs = pairsOf(result);
      expect(pairs.length, text).toBe(effects.reduce((sum, { reach }) => sum + new Set(reach).size, 0));
      expect(new Set(pairs.flatMap(({ columns }) => columns ?? [])).size, text).toBe(new Set(rows).size);

      pairs.forEach(({ cause, effect: name, verdict, columns, companions = [] }, i) => {
        const [effect, bit] = [effects.find((each) => each.name === name), 1 << causes.indexOf(cause)];
        const smallest = (kept) => smallestChange(graph, kept, effect, bit);
        const otherwise = smallest([]) === Infinity ? 'unobservable' : 'infeasible';
        expect(verdict, text).toBe(smallest(rules) < Infinity ? 'shown' : otherwise);
        seen.add(companions.length > 0 ? 'with companions' : verdict);
        if (verdict === 'shown') {
          const [a, b] = columns.map((number) => rows[number - 1]);
          expect(shows(effect, bit, a, b), text).toBe(true);
          expect(bitCount(a ^ b), text).toBe(smallest(rules));
          expect(companions, text).toEqual(causes.filter((_, j) => (a ^ b ^ bit) & (1 << j)));
        }
        if (verdict === 'infeasible') {
          const blamed = rules.filter(({ line }) =>
            result.places[i].causes.some(({ span }) => span.line === line),
          );
          expect(smallest(blamed), text).toBe(Infinity);
          for (const spared of blamed) {
            expect(smallest(blamed.filter((rule) => rule !== spared)), text).toBeLessThan(Infinity);
          }
        }
      });
    }
    expect(seen).toEqual(new Set(['shown', 'with companions', 'infeasible', 'unobservable']));
  });

  it.each(['a && b && c && d', '(a && b) || (c && d)', '(a || b) && !(c || d)', 'a && (b || (c && d))'])(
    'need only five columns for %s',
    (gate) => {
      const { suite } = tableOf(`input a, b, c, d: bool\noutput e: bool\nconstraint e == (${gate})`);
      expect(suite.tests).toHaveLength(5);
    },
  );

  it('need one column for each cause of a one-only group', () => {
    const names = Array.from({ length: 12 }, (_, i) => `c${i}`);
    const { suite } = tableOf(
      `input none, ${names.join()}: bool\noutput e: bool\nconstraint e == (${names.join(' || ')})\nconstraint count(none, ${names.join()}) == 1`,
    );
    expect(suite.tests).toHaveLength(13);
  });

  const start = 'input a, b, c: bool\noutput e: bool\n';

  it('tell what is infeasible from what is unobservable', () => {
    expect(verdictsOf(`${start}constraint e == (a || (a && b))`)).toEqual(['a shown', 'b unobservable']);
    expect(verdictsOf(`${start}constraint e == (a && b)\nconstraint a -> b`)).toEqual([
      'a shown',
      'b infeasible',
    ]);
  });

  it('name the cause that has to change too', () => {
    const text = `${start}define either = a || b\nconstraint either == e\nconstraint count(a, b, c) == 1`;
    expect(verdictsOf(text)).toEqual(['a shown c', 'b shown c']);
  });

  it('let a mask override an effect, and warn of an implication in its place', () => {
    const both = `${start}output f: bool\nconstraint e == (a && c)\n`;
    const masked = tableOf(`${both}constraint f == (e ? false : b)`);
    expect(masked.suite.tests.map(({ steps }) => steps[0])).toContainEqual(
      expect.objectContaining({ set: { a: true, b: true, c: true }, expect: { e: true, f: false } }),
    );
    const { warnings } = tableOf(`${both}constraint f == b\nconstraint e -> !f`);
    expect(warnings.map(({ code }) => code)).toEqual(['restricts-causes']);
  });

  it('stand beside the goals of the model', () => {
    const model = modelOf(`${start}constraint e == (a && b && c)\ngoal On: e`);
    const { suite, traces } = generate({ model, cover: 'causes', goals: 'all' });
    expect(suite.tests.map(({ name }) => name)).toEqual([
      'On',
      'Column 1',
      'Column 2',
      'Column 3',
      'Column 4',
    ]);
    expect(traces).toHaveLength(5);
  });

  it('leave pairs undecided at a limit, and keep those that were shown', () => {
    const graph = causeGraphOf(modelOf(examples['shipping.tell']));
    if (!isGraph(graph)) throw new Error(graph.text);
    let answers = 0;
    const poll = () => {
      if (answers >= 3) throw new LimitReached('time', 'Time is up.');
    };
    const { influences } = decide(graph, poll, (answered) => (answers = answered));
    const whole = decide(graph, () => {}).influences;
    expect(influences.map(({ verdict }) => verdict)).toEqual(
      whole.map(({ verdict }, i) => (i < 3 ? verdict : 'undecided')),
    );
  });

  it.each([
    [`${start}input n: 0..3`, '‘n’ is not of the type bool'],
    [`${start}uncontrolled u: bool`, '‘u’ cannot be set by a test'],
    [`${start}operation Go { do e := a }`, 'it takes steps, by ‘Go’'],
    [`${start}constraint a -> e`, '‘e’ has no gate'],
    [`${start}var n: bool\nconstraint e == (n && a)\nconstraint n == !e`, 'loop through ‘e’ and ‘n’'],
    ['input a: bool', 'it has no effect'],
  ])('say why they do not apply: %#', (text, reason) => {
    expect(causeGraphOf(modelOf(text))).toMatchObject({ text: expect.stringContaining(reason) });
  });
});
