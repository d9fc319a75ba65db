import { describe, expect, test } from 'vitest';
import { examples, modelOf } from '../language/testing/models.ts';
import { standingOf } from '../suites/derivation/derivation.ts';
import { derive } from './derive.ts';
import { distinguish } from './distinguish.ts';
import { generate } from './generate.ts';
import { simulate } from './simulate.ts';

const load = (name) => modelOf(examples[`${name}.tell`]);

/** One word for each goal, hazard, property or fault. */
const answersOf = ({ goals }) =>
  Object.fromEntries(
    goals.map((goal) => [goal.name, goal.discrimination ?? goal.verdict ?? goal.certainty ?? goal.status]),
  );

const callsFor = ({ tests }, goal) =>
  tests
    .find(({ covers }) => covers[0] === goal)
    .steps.flatMap(({ call }) => (call ? [[call.name, ...Object.values(call.args)].join(' ')] : []));

describe('the espresso machine', () => {
  // One jug may leave only two cups, which a double would use up.
  const SURE_DOUBLE = ['Pour', 'Pour', 'Brew 2'];

  test('left alone, cycles on its thermostat', () => {
    const { nodes } = simulate({ model: load('espresso') });
    expect(nodes.flatMap(({ ending }) => ending ?? [])).toEqual(['cycle']);
  });

  test('has certain tests and proved properties', () => {
    const { suite } = generate({ model: load('espresso') });
    expect(answersOf(suite)).toEqual({
      DoubleToSpare: 'certain',
      Reheats: 'certain',
      GoesCold: 'certain',
      Boils: 'unreachable',
      NeverDry: 'holds',
      AsksForWater: 'holds',
      ValveStaysShut: 'holds',
      ReadyIsWarm: 'holds',
    });
    expect(callsFor(suite, 'DoubleToSpare')).toEqual(SURE_DOUBLE);
    expect(suite.tests.filter((each) => each.abstract)).toEqual([]);
  });

  test('has a definite test for each fault', () => {
    expect(answersOf(distinguish({ model: load('espresso') }).suite)).toEqual({
      FloatStuck: 'definite',
      NoDryGuard: 'definite',
      ThermostatWelded: 'definite',
    });
  });

  test('has a controller whose test is derived by refinement', () => {
    const model = load('espresso-controller');
    expect(callsFor(generate({ model }).suite, 'DoubleToSpare')).toEqual(SURE_DOUBLE);
    expect(standingOf(derive({ model, goal: 'DoubleToSpare' }))).toBe('proved');
  });
});

describe('the cash machine', () => {
  test('reaches each goal, and keeps each property', () => {
    const { suite } = generate({ model: load('cash-machine') });
    expect(answersOf(suite)).toEqual({
      Withdrawal: 'certain',
      CardRetained: 'certain',
      RightAtLastTry: 'certain',
      OverLimit: 'certain',
      OutOfNotes: 'certain',
      OutOfFunds: 'certain',
      AccountEmptied: 'certain',
      CashWithCard: 'unreachable',
      MoneyAddsUp: 'holds',
      PinFirst: 'holds',
      CardBeforeCash: 'holds',
      AlwaysRecovers: 'holds',
    });
    // The savings are more than the daily limit, and more than the cassette holds at first.
    expect(callsFor(suite, 'AccountEmptied')).toEqual(expect.arrayContaining(['Midnight', 'Refill']));
  });

  test('has a definite test for each fault', () => {
    const { suite } = distinguish({ model: load('cash-machine') });
    expect(answersOf(suite)).toEqual({
      CancelForgets: 'definite',
      LimitPerRequest: 'definite',
      NoRefund: 'definite',
      FourTries: 'definite',
    });
    expect(callsFor(suite, 'NoRefund')).toContain('Timeout');
  });
});

describe('the infusion pump', () => {
  test('reaches each goal, and keeps each property', () => {
    const { suite } = generate({ model: load('infusion-pump') });
    expect(answersOf(suite)).toEqual({
      FullRate: 'certain',
      SecondDose: 'certain',
      Occlusion: 'certain',
      AirDuringDose: 'certain',
      Reminder: 'certain',
      Resumes: 'certain',
      PumpsInAlarm: 'unreachable',
      TooFast: 'unreachable',
      NeverPumpsAir: 'holds',
      DoseLocksOut: 'holds',
      LockoutHolds: 'holds',
      AlarmCanBeCleared: 'holds',
    });
    expect(callsFor(suite, 'SecondDose').slice(3)).toEqual(['Dose', ...Array(10).fill('tick'), 'Dose']);
  });

  test('has a definite test for each fault', () => {
    expect(answersOf(distinguish({ model: load('infusion-pump') }).suite)).toEqual({
      OffEndsLockout: 'definite',
      HighThreshold: 'definite',
      MutedForGood: 'definite',
    });
  });
});
