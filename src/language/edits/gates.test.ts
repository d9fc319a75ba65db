import { describe, expect, it } from 'vitest';
import { causeGraphOf, isGraph, settle } from '../../model/cause-graph.ts';
import { logicGraphOf } from '../logic/read-graph.ts';
import { valuesIn } from '../logic/values.ts';
import { parse } from '../syntax/parse.ts';
import { modelOf } from '../testing/models.ts';
import { addLogicNode, addMask, changeJunction, connect, negate } from './gates.ts';
import { removeFromGraph } from './logic-removal.ts';
import { applyEdits } from './text.ts';

const START = 'input a, b, c: bool\noutput e, f: bool\n';
const fileOf = (text) => parse({ path: 'model.tell', text });
const graphOf = (body) => logicGraphOf(fileOf(START + body));

/** What follows the declarations after an edit, which must leave a model without errors. */
function edited(body, step) {
  const file = fileOf(START + body);
  const text = applyEdits(file.text, [step(file, logicGraphOf(file))].flat());
  modelOf(text);
  return text.replace(START, '');
}

describe('reading a Boolean graph', () => {
  it.each([
    ['count(a, b, c) <= 1', 'E a b c'],
    ['!(a && b)', 'E a b'],
    ['!a || !b', 'E a b'],
    ['a -> !b', 'E a b'],
    ['a || b || c', 'I a b c'],
    ['count(a, c) >= 1', 'I a c'],
    ['count(a, b, c) == 1', 'O a b c'],
    ['a != b', 'O a b'],
    ['a == !b', 'O a b'],
    ['b -> a', 'R b a'],
    ['a || !b', 'R b a'],
    ['!(a && !b)', 'R a b'],
    ['count(a, b, c) == 2', 'C a b c'],
    ['!(a && b && c)', 'C a b c'],
    ['a != a', 'C a'],
  ])('takes %s for %s', (condition, expected) => {
    const { rules } = graphOf(`constraint ${condition}`);
    expect(rules.map(({ kind, members }) => [kind, ...members].join(' '))).toEqual([expected]);
  });

  it('takes a definition with parameters for a formula', () => {
    const graph = graphOf('define both(x: bool) = x && a\nconstraint e == both(b)');
    expect(graph.wires.map(({ id }) => id)).toEqual(['both into e', 'b into e', 'a into both']);
  });

  it('finds nested gates, definitions and masks', () => {
    const { wires, masks, rules } = graphOf(
      'define d = a != b\nconstraint (d && !(b || c)) == e\nconstraint f == (e ? false : count(a, c) == 1)',
    );
    expect(
      wires.map(({ source, target, isNegated }) => `${isNegated ? '!' : ''}${source} ${target}`).sort(),
    ).toEqual(['!e.gate e', 'a d', 'a f', 'b d', 'b e.gate', 'c e.gate', 'c f', 'd e']);
    expect(masks).toMatchObject([{ source: 'e', target: 'f' }]);
    expect(rules).toEqual([]);
  });

  it.each(['a && !b || c', '!(a && b)', '!(a || !(b != c))', '(a -> b) == !!c', 'f ? false : a || false'])(
    'gives %s the value that the model does',
    (gate) => {
      const body = `constraint f == c\nconstraint e == (${gate})`;
      const graph = causeGraphOf(modelOf(START + body));
      if (!isGraph(graph)) throw new Error(graph.text);
      for (let row = 0; row < 8; row++) {
        const bits = [row & 1, (row >> 1) & 1, row >> 2];
        const causes = new Map(['a', 'b', 'c'].map((name, i) => [name, bits[i] === 1]));
        expect(valuesIn(graphOf(body), causes).get('e')).toBe(settle(graph, bits)[3] === 1);
      }
    },
  );
});

describe('drawing on a Boolean graph', () => {
  const gateAfter = (gate, step) => edited(`constraint e == ${gate}`, step).replace('constraint e == ', '');

  it('adds a gate that waits for its inputs', () => {
    expect(edited('', (file) => addLogicNode(file, 'my gate', 'OR'))).toBe(
      'var `my gate`: bool\n\nconstraint `my gate` == (false || false)\n',
    );
  });

  it.each([
    ['false', 'c'],
    ['!true', '!c'],
    ['(a && true)', '(a && c)'],
    ['(a && false)', '(a && false && c)'],
    ['!(a || b /* why */)', '!(a || b || c /* why */)'],
    ['!a', '(!a || c)'],
    ['(f ? false : a != b)', '(f ? false : ((a != b) || c))'],
  ])('connects an input to %s', (before, after) => {
    expect(gateAfter(before, (file, { nodes }) => connect(file, 'c', nodes.get('e'), 'OR'))).toBe(after);
  });

  it.each([
    ['(a && b)', '(!a && b)'],
    ['(!a && b)', '(a && b)'],
    ['(a && b || c)', '(!(a && b) || c)'],
  ])('negates the first input of %s', (before, after) => {
    expect(gateAfter(before, (file, { nodes }) => negate(file, nodes.get('e').gate.operands[0]))).toBe(after);
  });

  it.each([
    ['(a && b && !c)', 'OR', '(a || b || !c)'],
    ['(a && true)', 'NOR', '!(a || false)'],
    ['((!(a && b)))', 'AND', '(((a && b)))'],
    ['(a && b || c)', 'AND', '((a && b) && c)'],
    ['(f ? false : a && b)', 'NAND', '(f ? false : !(a && b))'],
  ])('makes %s a gate of the kind %s', (before, kind, after) => {
    expect(gateAfter(before, (file, { nodes }) => changeJunction(file, nodes.get('e').gate, kind))).toBe(
      after,
    );
  });

  it('puts a mask around a gate, and takes it away', () => {
    const masked = gateAfter('(a && b)', (file, { nodes }) => addMask(file, 'f', nodes.get('e')));
    expect(masked).toBe('(f ? false : (a && b))');
    expect(gateAfter(masked, (file, { masks }) => removeFromGraph(file, masks[0].id))).toBe('(a && b)');
  });

  it.each([
    ['(a && b && c)', 'input 2 of e', '(a && c)'],
    ['!(a && b)', 'input 1 of e', '!b'],
    ['!a', 'input 1 of e', 'false'],
    ['(a || b && c)', 'e.gate', 'a'],
  ])('takes from %s the %s', (before, id, after) => {
    expect(gateAfter(before, (file) => removeFromGraph(file, id))).toBe(after);
  });

  it('deletes a cause from its gates, its constraints and the layout', () => {
    const body = [
      'constraint e == (a && b || !a && c) // stays',
      'constraint count(a, b, c) <= 1 && (a -> b)',
      'constraint c -> a',
      'layout {\n  a at (0, 0)\n  b at (0, 90)\n  e.gate at (9, 9)\n}',
    ];
    expect(edited(body.join('\n'), (file) => removeFromGraph(file, 'a')).split('\n')).toEqual([
      'input b, c: bool',
      'output e, f: bool',
      'constraint e == (b || c) // stays',
      'constraint count(b, c) <= 1',
      'layout {',
      '  b at (0, 90)',
      '}',
    ]);
  });

  it('deletes an effect with its gate and its masks', () => {
    const body = 'constraint e == a\nconstraint f == (e ? false : b)';
    expect(edited(body, (file) => removeFromGraph(file, 'e'))).toBe(
      'input a, b, c: bool\noutput f: bool\nconstraint f == b',
    );
  });
});
