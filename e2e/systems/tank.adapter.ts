import { Contract, MissingBinding } from './tank.contract.js';

const { FAULT } = process.env;

export class Adapter extends Contract {
  level = 0;

  setup() {}

  fill() {
    if (this.level === 2 && FAULT === 'unbound') throw new MissingBinding('the refusal');
    if (this.level === 2 && FAULT !== 'spilling') throw new Error('Full.');
    this.level++;
  }

  readLevel() {
    return this.level;
  }
}
