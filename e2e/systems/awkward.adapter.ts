import { Contract, type Initial } from './awkward.contract.js';

const { FAULT } = process.env;

type Word = Parameters<Contract['skip']>[0];

export class Adapter extends Contract {
  word: Word = 'a | b\\';
  dial = 0;
  isArmed = false;
  isLoaded = true;

  setup(initial: Initial) {
    if (typeof initial['-x=@y'] !== 'number') throw new Error('The first input is missing.');
  }

  tick() {}

  skip(word: Word) {
    this.word = FAULT === 'squeezing' ? (word.replace('  ', ' ') as Word) : word;
  }

  arm() {
    if (this.dial !== -3) throw new Error('Not permitted.');
    this.isArmed = true;
  }

  fire() {
    if (!this.isArmed && FAULT !== 'unguarded') throw new Error('Not permitted.');
    this.isLoaded = false;
  }

  setXY(value: number) {
    this.dial = value;
  }

  readThenItIs() {
    return this.word;
  }

  readAB() {
    return this.isArmed;
  }

  readAb() {
    return this.isLoaded;
  }
}
