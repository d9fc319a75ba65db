import { Clock } from './simulation.js';
import { Contract } from './washer.contract.js';

const { FAULT } = process.env;

const SECONDS = { wash: FAULT === 'hasty' ? 1190 : 1200, spin: 300 };

export class Adapter extends Contract {
  clock = new Clock();
  isFull = false;
  isRunning = false;
  isLocked = false;
  phase: 'fill' | 'wash' | 'spin' = 'fill';
  stopTimer?: () => void;

  setup() {}

  override wait(seconds: number) {
    this.clock.advance(seconds);
  }

  run(phase: Adapter['phase']) {
    this.isRunning = this.isLocked = true;
    this.phase = phase === 'fill' && this.isFull ? 'wash' : phase;
    if (this.phase === 'fill') return;
    const next = this.phase === 'wash' ? () => this.run('spin') : () => this.halt();
    this.stopTimer = this.clock.after(SECONDS[this.phase], next);
  }

  halt() {
    this.stopTimer?.();
    this.isRunning = false;
    this.isLocked = FAULT === 'locked';
  }

  start() {
    this.run('fill');
  }

  pause() {
    this.halt();
  }

  resume() {
    this.run(FAULT === 'forgetful' ? 'fill' : this.phase);
  }

  setDrumFull(value: boolean) {
    this.isFull = value;
    if (this.isRunning && this.phase === 'fill') this.run('fill');
  }

  readLocked() {
    return this.isLocked;
  }

  readSpinning() {
    return this.isRunning && this.phase === 'spin';
  }
}
