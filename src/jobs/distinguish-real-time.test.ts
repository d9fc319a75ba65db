import { describe, expect, test } from 'vitest';
import { tellInRealTime } from '../engines/faults/timed/tell.ts';
import { examples, modelOf } from '../language/testing/models.ts';
import { faultyModel, stuckAtFaults } from '../model/faults.ts';
import { LimitReached } from '../solvers/limit.ts';
import { distinguish, tryRival } from './distinguish.ts';
import { simulate } from './simulate.ts';

const THERMOSTAT = examples['thermostat.tell'];
const suiteOf = (text, options = {}) =>
  distinguish({ model: modelOf(text), abstract: true, ...options }).suite;
const against = (text, other) => suiteOf(text, { other: modelOf(other) });
const kindsIn = ({ goals }) => Object.fromEntries(goals.map((goal) => [goal.name, goal.discrimination]));

const tank = (rate, more = '') => `input valve: {shut, open}
output level: quantity(0, HALF, FULL) saturating
when valve == open { constraint rate(level) ${rate} }
when valve == shut { constraint rate(level) == 0 }
init level == 0
${more}`;

describe('kinds of answer', () => {
  test('a welded relay shows when the room should cool again, and its run goes on rising', () => {
    const model = modelOf(THERMOSTAT);
    const { suite, probes } = distinguish({ model, abstract: true });
    expect(kindsIn(suite)).toEqual({ WeldedRelay: 'definite' });
    expect(suite.tests[0].steps.slice(-2).map((step) => step.expect.temperature)).toEqual([
      'HIGH',
      'LOW..HIGH',
    ]);
    const { verdict, runs } = tryRival({ model }, 'WeldedRelay', probes[0]);
    expect([verdict, runs[0].at(-1).state[0]]).toEqual(['fails', 5]);
  });

  test('the environment is read only where that helps', () => {
    expect(suiteOf(`${THERMOSTAT}uncontrolled door: bool`)).toMatchObject({
      goals: [{ discrimination: 'definite' }],
      tests: [{ name: 'WeldedRelay' }],
    });
    const lit = (lamp) =>
      `${tank('> 0')}uncontrolled dark: bool\noutput lamp: bool\nconstraint lamp == ${lamp}`;
    expect(against(lit('dark'), lit('!dark'))).toMatchObject({
      goals: [{ discrimination: 'definite' }],
      tests: [{ branch: 1 }, { branch: 2 }],
    });
  });

  test('a stuck output shows even if something hidden then overflows', () => {
    const text = examples['bathtub.tell']
      .replace('output amount', 'var amount')
      .replace('var outflow', 'output outflow');
    expect(kindsIn(suiteOf(text, { faults: ['outflow/0'] }))).toEqual({ 'outflow/0': 'definite' });
  });

  test('resting differs from moving on, whichever of the two does it', () => {
    const [still, rising] = [tank('== 0'), tank('> 0')];
    const suites = [against(still, rising), against(rising, still)];
    expect(suites.map(({ goals }) => goals[0].discrimination)).toEqual(['definite', 'definite']);
    const { tests } = distinguish({
      model: modelOf(tank('== 0', 'refine level { HALF = 1, FULL = 2 }')),
      other: modelOf(rising),
    }).suite;
    expect(tests[0].steps.at(-1).stays).toBe(true);
  });

  test('a rival that may behave alike has a possible test, with its share', () => {
    expect(against(tank('> 0'), tank('>= 0')).goals[0]).toMatchObject({
      discrimination: 'possible',
      share: 0.5,
    });
  });

  test('the tester reacts where the first reading decides which call is permitted', () => {
    const suite = suiteOf(`output lamp: bool
output level: quantity(0, FULL)
constraint constant(level)
init level == 0
event Press
event Release
machine Switch { state Up  state Down  press: Up -> Down on Press  Down -> Up on Release }
constraint lamp == (Switch == Down)
fault Broken { Switch.press: Up -> Down on Press when false }`);
    const calls = suite.tests.map(({ steps }) => steps.flatMap(({ call }) => call?.name ?? []).join());
    expect([kindsIn(suite), calls]).toEqual([{ Broken: 'strategy' }, ['Press', 'Release,Press']]);
  });

  test('a difference of one instant is never called definite', () => {
    const blinking = (lamp) => `${tank('> 0')}output lamp: bool\nconstraint lamp == ${lamp}`;
    const suites = [
      against(blinking('false'), blinking('(level == HALF && rate(level) > 0)')),
      against(blinking('(level == HALF && rate(level) > 0)'), blinking('false')),
    ];
    for (const { goals } of suites) {
      expect(goals[0]).toMatchObject({
        discrimination: 'possible',
        reason: expect.stringContaining('instants'),
      });
    }
  });

  test('hidden variables, names and the order of declarations and values make no difference', () => {
    const other = `var spare: quantity(0, inf)
output level: quantity(0, HALF, FULL) saturating
input valve: {open, shut}
constraint M+(level, spare) through (0, 0)
when valve == open { constraint rate(level) > 0 }
when valve == shut { constraint rate(level) == 0 }
init level == 0`;
    expect(against(tank('> 0'), other).goals[0].discrimination).toBe('none');
    expect(against(tank('< 0'), other).tests[0].steps[0].set).toEqual({ valve: 'open' });
  });

  test('a contradiction is no observation', () => {
    const goalAgainst = (more) => against(tank('> 0'), tank('> 0', more)).goals[0];
    expect(goalAgainst('init level == FULL').discrimination).toBe('none');
    expect(goalAgainst('constraint level < FULL')).toMatchObject({
      status: 'undecided',
      reason: expect.stringContaining('dead end'),
    });
  });

  test('landmarks that do not match, and too many arguments, leave it undecided', () => {
    const coded = tank('> 0', 'operation Enter(code: 0..999) { }');
    expect(against(coded, coded).goals[0]).toMatchObject({
      status: 'undecided',
      reason: expect.stringContaining('256'),
    });
    const monitor = { poll() {}, reachDepth() {} };
    const telling = tellInRealTime(
      modelOf(tank('> 0')),
      modelOf(tank('> 0').replace('HALF', 'THIRD')),
      monitor,
    );
    expect([telling.discrimination, telling.reason.text]).toEqual([
      undefined,
      'The landmarks of ‘level’ differ between the two models.',
    ]);
  });

  test('a limit leaves it undecided', () => {
    const reachDepth = () => {
      throw new LimitReached('memory', 'Full.');
    };
    const model = modelOf(tank('> 0'));
    expect(tellInRealTime(model, model, { poll() {}, reachDepth })).toMatchObject({
      discrimination: undefined,
      reason: { text: 'Full.' },
    });
  });
});

describe('stuck variables', () => {
  /** The codes that a variable has in any behaviour. */
  function codesWith(text, fault, name) {
    const model = modelOf(text);
    const faulty = faultyModel(
      model,
      stuckAtFaults(model).find((each) => each.name === fault),
    );
    const id = model.variables.findIndex((each) => each.name === name);
    const { nodes } = simulate({ model: faulty });
    expect(nodes.filter(({ ending }) => ending === 'dead-end')).toEqual([]);
    return [...new Set(nodes.map(({ step }) => step.state[id]))].sort((a, b) => a - b);
  }
  const BATHTUB = examples['bathtub.tell'];
  const RELIEF = `input pressure: quantity(0, LIMIT, inf) 
output venting: bool
constraint (pressure >= LIMIT) == venting
init pressure == 0 && rate(pressure) == 0`;
  const PUMP = `output level: quantity(0, FULL) saturating
var flow: quantity(0, MAX)
event Stop
machine Pump { initial state Off  state On  Off -> On when level == 0 do flow := MAX }
constraint I+(flow, level)
init level == 0 && flow == 0`;
  const HEATER = `input power: bool default true
output heat: quantity(0, HOT) saturating
var supply, loss: quantity(0, MAX)
var net: quantity(-inf, 0, inf)
when power { constraint supply == MAX }
when !power { constraint supply == 0 }
constraint M+(heat, loss) through (0, 0), (HOT, MAX)
constraint net + loss == supply
constraint rate(heat) == net
init heat == 0`;
  const VALVE = `input open: bool default true
output level: quantity(0, FULL) saturating
var flow: quantity(-inf, 0, inf)
when open { constraint flow > 0 }
when !open { constraint flow < 0 }
constraint rate(level) == flow
init level == 0`;

  test.each([
    ['a value that a block pins is not what the rate sets', HEATER, 'heat/0', 'net', [3]],
    ['and stuck, it still drives the rate', HEATER, 'supply/0', 'heat', [0]],
    ['nor is one that a block bounds', VALVE, 'flow/0', 'level', [0]],
    ['a level no longer follows its rate', BATHTUB, 'amount/0', 'amount', [0]],
    ['what it causes still follows it', BATHTUB, 'amount/FULL', 'outflow', [1]],
    ['a blocked drain leaves the tap running', BATHTUB, 'outflow/0', 'net', [3]],
    ['a stuck sum still gives the rate', BATHTUB, 'net/0', 'amount', [0]],
    ['a constant starts at its landmark', BATHTUB, 'inflow/0', 'amount', [0]],
    ['a machine still switches the relations', THERMOSTAT, 'Heater/On', 'temperature', [4, 5, 6, 7, 8]],
    ['an input is misread', RELIEF, 'pressure/LIMIT', 'venting', [1]],
    ['but can still be set', RELIEF, 'pressure/LIMIT', 'pressure', [0]],
    ['a truth value no longer follows a quantity', RELIEF, 'venting/1', 'pressure', [0]],
    ['a step no longer writes a quantity', PUMP, 'flow/0', 'level', [0]],
  ])('%s', (_, text, fault, name, codes) => {
    expect(codesWith(text, fault, name)).toEqual(codes);
  });

  test('the matrix and the diagnosis group what no test tells apart', () => {
    const suite = suiteOf(tank('> 0'), { diagnose: true });
    expect(new Set(Object.values(kindsIn(suite)))).toEqual(new Set(['definite']));
    const groups = suite.diagnosis.nodes.flatMap(({ faults }) => (faults?.length > 1 ? [faults] : []));
    expect(groups).toEqual([['valve/shut', 'level/0']]);
  });
});
