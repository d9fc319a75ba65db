import { Contract } from './battery.contract.js';
import { Clock } from './simulation.js';

const { FAULT, LAG = '0.02' } = process.env;

type State = 'sleep' | 'standby' | 'precharge' | 'closed' | 'tripped';
type Code = 'none' | 'precharge_timeout' | 'overvoltage';

/** A pack whose contactor takes time to move. */
export class Adapter extends Contract {
  clock = new Clock();
  inputs = { ignition: false, linkOk: false, cellMv: 3700 };
  state: State = 'sleep';
  code: Code = 'none';
  contactor = false;
  stopTimeout?: () => void;
  stopDebounce?: () => void;

  setup() {}

  override wait(seconds: number) {
    this.clock.advance(seconds);
  }

  enter(state: State, code = this.code) {
    this.stopTimeout?.();
    this.state = state;
    this.code = code;
    this.clock.after(Number(LAG), () => (this.contactor = state === 'closed'));
    if (state === 'precharge') {
      const limit = FAULT === 'impatient' ? 1.95 : 2;
      this.stopTimeout = this.clock.after(limit, () => this.enter('tripped', 'precharge_timeout'));
    }
    if (state === 'standby') {
      this.stopTimeout = this.clock.after(FAULT === 'sleepless' ? 3660 : 3600, () => this.enter('sleep'));
    }
    this.react();
  }

  react() {
    const { ignition, linkOk, cellMv } = this.inputs;
    if (this.state === 'closed' && cellMv > 4250) {
      const debounce = FAULT === 'jumpy' ? 0.03 : 0.05;
      this.stopDebounce ??= this.clock.after(debounce, () => this.enter('tripped', 'overvoltage'));
    } else {
      this.stopDebounce?.();
      this.stopDebounce = undefined;
    }
    if (ignition && (this.state === 'sleep' || this.state === 'standby')) this.enter('precharge');
    else if (linkOk && this.state === 'precharge') this.enter('closed');
    else if (!ignition && this.state === 'closed') this.enter('standby');
  }

  setIgnition(value: boolean) {
    this.inputs.ignition = value;
    this.react();
  }

  setLinkOk(value: boolean) {
    this.inputs.linkOk = value;
    this.react();
  }

  setCellMv(value: number) {
    this.inputs.cellMv = value;
    this.react();
  }

  readContactor() {
    return this.contactor;
  }

  readAsleep() {
    return this.state === 'sleep';
  }

  readCode() {
    return this.code;
  }
}
