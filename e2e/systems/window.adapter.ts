import { Contract } from './window.contract.js';

const { FAULT } = process.env;

export class Adapter extends Contract {
  motor: 'off' | 'raising' | 'lowering' = 'off';
  isPressed = false;
  isBlocked = false;
  hasSensor = true;
  warning = false;

  real = { rig: { cutSensor: () => (this.hasSensor = false) } };

  setup() {}

  tick() {
    if (!this.hasSensor) {
      this.warning = FAULT !== 'silent';
      if (FAULT !== 'runaway') this.motor = 'off';
    } else if (this.motor === 'off') {
      if (this.isPressed) this.motor = 'raising';
    } else if (this.isBlocked && FAULT !== 'pinching') {
      this.motor = 'lowering';
    } else if (this.motor === 'lowering' || !this.isPressed) {
      this.motor = 'off';
    }
  }

  setButton(value: string) {
    this.isPressed = value === 'up';
  }

  setObstacle(value: boolean) {
    this.isBlocked = value;
  }

  readMotor() {
    return this.motor;
  }

  readWarning() {
    return this.warning;
  }
}
