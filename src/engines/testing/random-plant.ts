import { seeded } from './seeded.ts';

// A tank under a two-state controller, as a model and as numbers.

const MARKS = { EMPTY: 0, LOW: 10, HIGH: 20, FULL: 30 };
const LIMIT = 5;
const SPEED = 0.2;

const RATES = ['> 0', '> 0', '> 0', '< 0', '< 0', '< 0', '== 0', '>= 0', '<= 0'];
const CHOICES = {
  start: Object.keys(MARKS),
  first: ['Idle', 'Idle', 'Busy', 'either'],
  up: ['when level >= HIGH', 'when level >= FULL', 'on Press', 'when false'],
  down: ['when level <= LOW', 'when level <= EMPTY', 'on Release', 'when false'],
  lamp: ['false', 'Mode == Busy', 'level >= HIGH', 'Mode == Busy && valve'],
  idle: RATES,
  idleOpen: RATES,
  busy: RATES,
  busyOpen: RATES,
};

/** A plant, and the same with one or two of its choices made anew. */
export function randomPlants(seed) {
  const { pick, chance } = seeded(seed);
  const choose = (names) => Object.fromEntries(names.map((name) => [name, pick(CHOICES[name])]));
  const names = Object.keys(CHOICES);
  const valve = pick(['input', 'input', 'input', 'ramped', 'uncontrolled']);
  const plant = { ...choose(names), valve, isHidden: chance(0.2) };
  // Here the tester must read the lamp to know which call is permitted.
  const byHand = { ...plant, first: 'either', up: 'on Press', down: 'on Release', lamp: 'Mode == Busy' };
  if (chance(0.15)) return [byHand, { ...byHand, ...choose(['up']) }];
  return [plant, { ...plant, ...choose([pick(names), pick(names)]) }];
}

export function textOf(plant) {
  const isRamped = plant.valve === 'ramped';
  const valve = isRamped
    ? `input knob: quantity(0, LIMIT, inf)\ndefine valve = knob >= LIMIT\nrefine knob { LIMIT = ${LIMIT} }`
    : `${plant.valve} valve: bool`;
  const numbers = Object.entries(MARKS).map(([name, number]) => `${name} = ${number}`);
  return `${valve}
${plant.isHidden ? 'var' : 'output'} level: quantity(${Object.keys(MARKS).join(', ')}) saturating
output lamp: bool
event Press
event Release
machine Mode {
  ${plant.first === 'Idle' ? 'initial ' : ''}state Idle
  ${plant.first === 'Busy' ? 'initial ' : ''}state Busy
  Idle -> Busy ${plant.up}
  Busy -> Idle ${plant.down}
}
constraint lamp == (${plant.lamp})
when Mode == Idle && !valve { constraint rate(level) ${plant.idle} }
when Mode == Idle && valve { constraint rate(level) ${plant.idleOpen} }
when Mode == Busy && !valve { constraint rate(level) ${plant.busy} }
when Mode == Busy && valve { constraint rate(level) ${plant.busyOpen} }
init level == ${plant.start}
${plant.isHidden ? '' : `refine level { ${numbers.join(', ')} }`}
refine lamp { within 400 s }
`;
}

/** One system that fits the model. The bits of `choices` settle what that leaves open. */
export function systemOf(plant, choices) {
  const [startsBusy, moves, isOpenOutside] = [1, 2, 4].map((bit) => (choices & bit) > 0);
  const inputs = { valve: isOpenOutside };
  let level = MARKS[plant.start];
  let isBusy = plant.first === 'either' ? startsBusy : plant.first === 'Busy';
  const isOpen = () => (plant.valve === 'ramped' ? inputs.knob >= LIMIT : inputs.valve);
  const transition = () => (isBusy ? plant.down : plant.up);

  function fire() {
    const [, , relation, mark] = transition().split(' ');
    if (mark && (relation === '>=' ? level >= MARKS[mark] : level <= MARKS[mark])) isBusy = !isBusy;
  }

  function wait(seconds) {
    const rate = plant[`${isBusy ? 'busy' : 'idle'}${isOpen() ? 'Open' : ''}`];
    const sign = { '> 0': 1, '< 0': -1, '== 0': 0, '>= 0': Number(moves), '<= 0': -Number(moves) }[rate];
    const ahead = Object.values(MARKS).filter((mark) => (mark - level) * sign > 0);
    if (ahead.length === 0) return;
    const next = sign > 0 ? ahead[0] : ahead.at(-1);
    const needed = Math.abs(next - level) / SPEED;
    level = needed <= seconds ? next : level + sign * SPEED * seconds;
    fire();
    if (needed < seconds) wait(seconds - needed);
  }

  const lamps = {
    false: () => false,
    'Mode == Busy': () => isBusy,
    'level >= HIGH': () => level >= MARKS.HIGH,
    'Mode == Busy && valve': () => isBusy && isOpen(),
  };
  fire();
  return {
    wait,
    set: (name, value) => (inputs[name] = value),
    read: (name) => ({ level, lamp: lamps[plant.lamp](), valve: inputs.valve })[name],
    call(name) {
      if (transition() === `on ${name}`) isBusy = !isBusy;
      fire();
    },
  };
}
