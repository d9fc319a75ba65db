import { Contract } from './safe.contract.js';

const { SIDE, FILL, WEATHER, FAULT } = process.env as Record<string, string>;

export class Adapter extends Contract {
  state = { armed: false, dial: [0, 0], seen: 'nothing', level: 0, opened: false };

  real = {
    rig: {
      dials: {
        turn: (tag: string, index: number, value: number) =>
          tag === 'a"b' && (this.state.dial[index] = value),
      },
      get: async (name: string) => this.state[name as 'level'],
    },
    look: () => (this.state.seen = FAULT === 'garbage' ? 'smudge' : SIDE),
  };

  setup() {}
  tick() {}

  then_(side: string) {
    this.state.opened = side === SIDE && FAULT !== 'stuck';
  }

  fillUp(amounts: number[]) {
    if (amounts[1] === 3) this.state.level = Number(FILL);
  }

  guess() {
    if (SIDE !== 'left') throw new Error('Not permitted.');
    this.state.level = 999;
  }

  setProcessExit9(value: boolean) {
    this.state.armed = value;
  }

  readWeather() {
    return WEATHER as 'dry';
  }

  readSeen() {
    return this.state.seen as 'nothing';
  }

  readSpare() {
    const isFilled = this.state.level === Number(FILL);
    return isFilled ? this.state.level + (FAULT === 'apart' ? 0 : 1) : 0;
  }

  readClass() {
    return this.state.armed && this.state.dial[0] === -2;
  }
}
