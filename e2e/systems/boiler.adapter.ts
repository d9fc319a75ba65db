import { Contract } from './boiler.contract.js';

const { FAULT, SPEED = '0.2' } = process.env;

/** A simulation, whose clock moves only when a test waits. */
export class Adapter extends Contract {
  volts = 0;
  pressure = 0;
  temperature = 20;

  setup() {}

  wait(seconds: number) {
    const isHeating =
      (this.volts === 230 || FAULT === 'leaking' || (FAULT === 'welded' && this.temperature > 20)) &&
      FAULT !== 'dead';
    const change = (isHeating ? 1 : -1) * Number(SPEED) * seconds;
    this.temperature = Math.min(Math.max(this.temperature + change, 20), 100);
  }

  setPower(volts: number) {
    this.volts = volts;
  }

  setPressure(bar: number) {
    this.pressure = bar;
  }

  readTemperature() {
    return FAULT === 'unplugged' ? NaN : this.temperature;
  }

  readVenting() {
    return FAULT !== 'jammed' && this.pressure >= (FAULT === 'early' ? 2.5 : FAULT === 'late' ? 3.5 : 3);
  }
}
