import type { Bundle } from '../../language/bundle.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';

const TEXTS = import.meta.glob<string>('../../examples/*.{tell,smv}', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export interface Example extends Bundle {
  name: string;
  title: string;
  summary: string;
}

function fileOf(path: string): SourceFile {
  return { path, text: TEXTS[`../../examples/${path}`] };
}

function example(name: string, title: string, summary: string, ...imported: string[]): Example {
  const file = fileOf(name.includes('.') ? name : `${name}.tell`);
  const imports = imported.map((wanted) => ({ importer: file.path, wanted, file: fileOf(wanted) }));
  return { name, title, summary, ...file, imports };
}

export const EXAMPLES = [
  example(
    'solar-tracker',
    'Solar tracker',
    'Does the battery last the night? Causes and effects, without a single equation.',
    'sky.tell',
  ),
  example(
    'keypad',
    'Door keypad',
    'Three wrong codes block the door. The tests work out the right code for themselves.',
  ),
  example(
    'espresso',
    'Espresso machine',
    'All four methods on one device: behaviours, contracts, properties and faults.',
    'espresso-controller.tell',
  ),
  example(
    'cash-machine',
    'Cash machine',
    'A whole session, from the PIN to the notes, and a proof that the money adds up.',
  ),
  example(
    'infusion-pump',
    'Infusion pump',
    'Alarms, a lockout and tagged requirements, with a test for each safeguard.',
  ),
  example(
    'bathtub',
    'Bathtub',
    'It settles below the rim, just at it, or overflows: three behaviours from four relations.',
  ),
  example(
    'timing-link',
    'Timing link',
    'One property is wrong. Correct it, and it becomes a script for the test rig.',
  ),
  example(
    'shipping',
    'Shipping fees',
    'A Boolean cause-effect graph. Click a cause, and read the decision table that tests them all.',
  ),
  example(
    'washer',
    'Washing machine',
    'States inside a state: pause the programme, and it resumes where it was.',
  ),
  example(
    'battery',
    'Battery pack',
    'Deadlines from 50 milliseconds to an hour, and priorities where arrows compete.',
  ),
  example('booking', 'Room booking', 'A web API with status codes, and ids that only the server can make.'),
  example(
    'window',
    'Window lifter',
    'The test cuts a sensor in mid-travel, and the motor has to stop safely.',
  ),
  example('crossing.smv', 'Level crossing', 'An SMV file, checked and turned into tests without a change.'),
  example('thermostat', 'Thermostat', 'A state machine heats a room, with a proof that it never overheats.'),
  example('lift', 'Lift door', 'Inputs, a timer, and a passenger who may step in at any moment.'),
  example(
    'jugs',
    'Water jugs',
    'Measure four litres with two jugs, and get a proof of what cannot be measured.',
  ),
  example('hidden-latch', 'Hidden latch', 'No fixed sequence opens this box: the test has to look first.'),
  example('toggle', 'Toggle', 'One bit whose first value nobody knows, behind three contracts.'),
  example(
    'account',
    'Bank account',
    'A balance without bounds, and the invariant that keeps it out of the red.',
  ),
  example(
    'espresso-controller',
    'Espresso controller',
    'The espresso machine without its boiler, where each test can be derived by refinement.',
  ),
  example('dosing', 'Dosing pump', 'Five doses could hit the target. Only six are sure to.'),
  example(
    'circuit',
    'Faulty adder',
    'Which inputs are sure to reveal it? Click a variable to take it out of your hands.',
  ),
  example('cascade', 'Cascade', 'Four tanks made from one component, each draining into the next.'),
  example('u-tube', 'U-tube', 'Two joined tanks find their level, unless one spills first.'),
  example('spring', 'Spring', 'A mass that swings for ever, as a cycle of eight states.'),
  example('ring', 'Ring', 'Five transitions, 200,000 states, and a goal that is 208 calls away.'),
];
