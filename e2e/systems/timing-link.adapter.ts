import { Contract } from './timing-link.contract.js';

const QUALITIES = ['DNU', 'SEC', 'SSU', 'PRC'];

class TransmissionNode {
  links = { 1: { fails: false, quality: 0 }, 2: { fails: false, quality: 0 } };
  source = 'internal';
  secondsToWait = 0;

  setSignalFail(link, fails) {
    this.links[link].fails = fails;
  }

  setQuality(link, quality) {
    this.links[link].quality = QUALITIES.indexOf(quality);
  }

  advance() {
    const [a, b] = [1, 2].map((link) => (this.links[link].fails ? 0 : this.links[link].quality));
    const trusted = this.secondsToWait > 0 ? 0 : a;
    const prefersA = process.env.FAULT === 'B wins a tie' ? trusted > b : trusted >= b;
    this.source = trusted === 0 && b === 0 ? 'internal' : prefersA ? 'link_a' : 'link_b';
    this.secondsToWait = this.links[1].fails ? 4 : Math.max(0, this.secondsToWait - 1);
  }

  activeSource() {
    return this.source;
  }
}

export class Adapter extends Contract {
  setup() {
    const node = new TransmissionNode();
    this.real = { rig: node, node };
  }
}
