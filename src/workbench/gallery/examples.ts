import type { Bundle } from '../../language/bundle.ts';

const TEXTS = import.meta.glob<string>('../../examples/*.tell', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export interface Example extends Bundle {
  name: string;
  title: string;
  summary: string;
}

function example(name: string, title: string, summary: string): Example {
  return {
    name,
    title,
    summary,
    path: `${name}.tell`,
    text: TEXTS[`../../examples/${name}.tell`],
    imports: [],
  };
}

export const EXAMPLES = [
  example(
    'keypad',
    'Door keypad',
    'Three wrong codes block the door. The tests work out the right code for themselves.',
  ),
  example('lift', 'Lift door', 'Inputs, a timer, and a passenger who may step in at any moment.'),
  example(
    'jugs',
    'Water jugs',
    'Measure four litres with two jugs, and get a proof of what cannot be measured.',
  ),
  example('hidden-latch', 'Hidden latch', 'No fixed sequence opens this box: the test has to look first.'),
  example('toggle', 'Toggle', 'One bit whose first value nobody knows, behind three contracts.'),
  example('ring', 'Ring', 'Five transitions, 200,000 states, and a goal that is 208 calls away.'),
];
