import { expect, test } from 'vitest';
import { ExplicitCircuit } from '../engines/testing/explicit-circuit.ts';
import { netlistModel, randomNetlist } from '../engines/testing/random-netlist.ts';
import { stuckAtFaults } from '../model/faults.ts';
import { distinguish } from './distinguish.ts';

function passes(circuit, { steps }) {
  const states = circuit.run(steps.map(({ set }) => Object.values(set).map(Number)));
  return steps.every((step, i) =>
    circuit.outputs.every((id) => {
      const { name, readsBack } = circuit.model.variables[id];
      return step.expect[readsBack ?? name] === (states[i][id] === 1);
    }),
  );
}

test.each([0, 2])(
  'with %i flip-flops, the diagnosis leads each fault to those that are just like it',
  (flipFlops) => {
    for (let seed = 0; seed < 8; seed++) {
      const text = randomNetlist(seed, { inputs: 3, gates: 7, flipFlops });
      const model = netlistModel(text);
      const { tests, matrix, diagnosis } = distinguish({ model, diagnose: true }).suite;
      const named = new Map([...tests, ...diagnosis.tests].map((each) => [each.name, each]));
      const circuits = new Map(
        stuckAtFaults(model).map((fault) => [fault.name, new ExplicitCircuit(model, fault)]),
      );

      for (const row of matrix) {
        const marks = [...circuits.values()].map((circuit) =>
          passes(circuit, named.get(row.test)) ? '.' : 'x',
        );
        expect(row.verdicts, text).toBe(marks.join(''));
      }
      for (const [name, circuit] of [...circuits, [undefined, new ExplicitCircuit(model)] as const]) {
        let node = diagnosis.nodes[0];
        while ('test' in node) {
          node = diagnosis.nodes[passes(circuit, named.get(node.test)) ? node.ifPasses : node.otherwise];
        }
        expect([node.alike, name ? node.faults.includes(name) : node.correct], text).toEqual([true, true]);
        expect(circuit.stepsToTell(circuits.get(node.faults[0]) ?? circuit), text).toBeUndefined();
      }
    }
  },
  60_000,
);

test('a fault too deep for the pattern engine gets its test from the general search', () => {
  const stages = Array.from({ length: 7 }, (_, i) => [
    `q${i} = DFF(d${i})`,
    `d${i} = XOR(q${i}, c${i})`,
    `c${i + 1} = AND(q${i}, c${i})`,
  ]);
  const spare = Array.from({ length: 10 }, (_, i) => `INPUT(spare${i})`);
  const model = netlistModel(['INPUT(c0)', 'OUTPUT(c7)', ...spare, ...stages.flat()].join('\n'));
  const { goals, tests } = distinguish({ model, faults: ['c7/0'] }).suite;
  expect(goals).toMatchObject([{ discrimination: 'definite' }]);
  expect(tests[0].steps).toHaveLength(128);
  expect(tests[0].steps.at(-1).expect).toEqual({ c7: true });
}, 60_000);

test('for an undetectable fault, the advice is to observe the signal', () => {
  const model = netlistModel('INPUT(a)\nINPUT(b)\nOUTPUT(y)\nx = AND(a, b)\ny = OR(a, x)');
  expect(distinguish({ model, faults: ['x/0'] }).suite.goals).toMatchObject([
    { discrimination: 'none', advice: [{ variable: 'x', role: 'output' }] },
  ]);
});
