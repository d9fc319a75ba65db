import { readFileSync } from 'node:fs';
import { cascade, counter, dosing, factoring, guessing, hanoi, largeMachine, pipeline } from './models.ts';

const example = (name) => readFileSync(`src/examples/${name}.tell`, 'utf8');

/** Each with the number of steps in its first test, after the start. */
export const CASES = [
  { name: 'keypad', text: example('keypad'), calls: 3 },
  { name: 'ring', text: example('ring'), calls: 208 },
  { name: 'a machine of 1,000 states', text: largeMachine(1000), calls: 7 },
  { name: 'towers of Hanoi, 12 discs', text: hanoi(12), calls: 4095 },
  { name: 'a counter to 10,000', text: counter(10_000), calls: 10_000 },
  { name: 'a pipeline of 40 machines', text: pipeline(40), calls: 80 },
  { name: 'imprecise doses (certain)', text: dosing(1920), calls: 20 },
  { name: 'guessing one of 31 (adaptive)', text: guessing(30), calls: 5 },
  { name: 'factoring a 30-bit product', text: factoring(32_749 * 32_719), calls: 1 },
  {
    name: 'solar tracker',
    text: example('solar-tracker').replace('import "sky.tell"', example('sky')),
    calls: 2,
  },
  { name: 'a cascade of 20 tanks', text: cascade(20), calls: 2 },
];
