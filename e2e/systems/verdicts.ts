// What exported tests must say of each system, in every target language.

import { existsSync } from 'node:fs';
import { FAIL, PASS, SKIP, type System } from '../support/exported.ts';

const OBLIGING = { SIDE: 'left', FILL: '300', WEATHER: 'wet"\\' };

/** The verdicts are those of Adaptive, the inputs, Ranged, Lucky, Risky and the hazard. */
export const SAFES: System[] = [
  ['a system that does what the model does, hazard and all', OBLIGING, [PASS, PASS, PASS, PASS, PASS, FAIL]],
  [
    'other choices that the model allows',
    { SIDE: 'right', FILL: '100', WEATHER: 'dry' },
    [PASS, PASS, PASS, SKIP, SKIP, SKIP],
  ],
  [
    'a wrong output in one branch',
    { ...OBLIGING, SIDE: 'right', FAULT: 'stuck' },
    [FAIL, PASS, PASS, PASS, SKIP, FAIL],
  ],
  ['a value outside the range', { ...OBLIGING, FILL: '99' }, [PASS, PASS, FAIL, FAIL, PASS, SKIP]],
  [
    'values that are allowed, but not together',
    { ...OBLIGING, FAULT: 'apart' },
    [PASS, PASS, FAIL, FAIL, PASS, FAIL],
  ],
  ['a value outside its type', { ...OBLIGING, FAULT: 'garbage' }, [FAIL, PASS, PASS, PASS, PASS, FAIL]],
];

/** The verdicts are those of Boils, Cools and Vents. */
export const BOILERS: System[] = [
  ['a correct boiler', {}, [PASS, PASS, PASS]],
  ['a slow boiler that keeps its deadlines', { SPEED: '0.05' }, [PASS, PASS, PASS]],
  ['a boiler too quick to be watched', { SPEED: '100' }, [SKIP, SKIP, PASS]],
  ['a boiler that never heats', { FAULT: 'dead' }, [FAIL, FAIL, PASS]],
  ['a boiler that never stops heating', { FAULT: 'welded' }, [PASS, FAIL, PASS]],
  ['a valve that opens early', { FAULT: 'early' }, [PASS, PASS, FAIL]],
  ['a valve that opens late', { FAULT: 'late' }, [PASS, PASS, FAIL]],
  ['a reading that is no number', { FAULT: 'unplugged' }, [FAIL, FAIL, FAIL]],
];

/** The verdicts are those of Poured, Gains, Drained and the hazard. */
export const METERS: System[] = [
  ['a meter that loses nothing', { START: '7000000000', LOSS: '0' }, [PASS, PASS, PASS, PASS]],
  ['a meter that loses what it may, hazard and all', { START: '5', LOSS: '2' }, [PASS, PASS, PASS, FAIL]],
  [
    'a meter that gains what it was not given, and pours too little',
    { START: '0', LOSS: '-1' },
    [FAIL, FAIL, PASS, PASS],
  ],
];

/** The verdicts are those of the tests for Dead, and for Jammed, which reveals Leaking too. */
export const FAULTY_BOILERS: System[] = [
  ['a correct boiler', {}, [PASS, PASS]],
  ['a dead heater', { FAULT: 'dead' }, [FAIL, PASS]],
  ['a heater that is never off', { FAULT: 'leaking' }, [PASS, FAIL]],
  ['a jammed valve', { FAULT: 'jammed' }, [PASS, FAIL]],
];

export const DEVICES: Record<string, System[]> = {
  // Timeout, Overvoltage and Dozes
  battery: [
    ['a contactor that takes all its time', {}, [PASS, PASS, PASS]],
    ['a contactor that moves at once', { LAG: '0' }, [PASS, PASS, PASS]],
    ['a timeout that is 50 ms early', { FAULT: 'impatient' }, [FAIL, PASS, PASS]],
    ['a debounce that is too short', { FAULT: 'jumpy' }, [PASS, FAIL, PASS]],
    ['a pack that dozes a minute late', { FAULT: 'sleepless' }, [PASS, PASS, FAIL]],
    ['a contactor that is too slow', { LAG: '0.03' }, [PASS, FAIL, PASS]],
  ],
  // DoubleBooking, NotYours and CancelTwice
  booking: [
    ['a correct server', {}, [PASS, PASS, PASS]],
    ['a server that books a room twice', { FAULT: 'overbooking' }, [FAIL, PASS, PASS]],
    ['a server that lets anyone cancel', { FAULT: 'trusting' }, [PASS, FAIL, PASS]],
    ['a server that keeps what is cancelled', { FAULT: 'undead' }, [PASS, PASS, FAIL]],
  ],
  // ResumesSpin
  washer: [
    ['a correct programme', {}, [PASS]],
    ['a wash that is 10 s short', { FAULT: 'hasty' }, [FAIL]],
    ['a door that stays locked', { FAULT: 'locked' }, [FAIL]],
    ['a programme that starts over', { FAULT: 'forgetful' }, [FAIL]],
  ],
  // Reverses and LimpsHome
  window: [
    ['a correct lifter', {}, [PASS, PASS]],
    ['a lifter that ignores an obstacle', { FAULT: 'pinching' }, [FAIL, PASS]],
    ['a lifter that gives no warning', { FAULT: 'silent' }, [PASS, FAIL]],
    ['a motor that runs on without its sensor', { FAULT: 'runaway' }, [PASS, FAIL]],
  ],
  // Both and Opened
  depot: [
    ['a scale that reads high', { ERROR: '2' }, [PASS, PASS]],
    ['a scale that reads low, and the other side', { ERROR: '-2', FREE: 'R' }, [PASS, PASS]],
    ['a scale beyond its tolerance', { ERROR: '3' }, [FAIL, FAIL]],
    ['an id that is given twice', { FAULT: 'reusing' }, [FAIL, PASS]],
    ['an id that is missing', { FAULT: 'nameless' }, [FAIL, PASS]],
    ['a wrong element of a result', { FAULT: 'cramped' }, [PASS, FAIL]],
  ],
};

export function modelOf(name) {
  const own = `e2e/systems/${name}.tell`;
  return existsSync(own) ? own : `src/examples/${name}.tell`;
}

/** The verdict is that of the safety test for Spills. */
export const TANKS: System[] = [
  ['a tank that refuses to overflow', {}, [PASS]],
  ['a tank that spills', { FAULT: 'spilling' }, [FAIL]],
  ['a missing binding, which is no refusal', { FAULT: 'unbound' }, [FAIL]],
];
