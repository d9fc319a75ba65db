import { Contract } from './meter.contract.js';

const { START, LOSS } = process.env;

export class Adapter extends Contract {
  total = Number(START);

  setup() {}

  feed(units: number) {
    this.total += units - Number(LOSS);
  }

  drain(units: number) {
    this.total = Math.max(0, this.total - units);
  }

  pour() {
    this.total += 5000;
  }

  readTotal() {
    return this.total;
  }
}
