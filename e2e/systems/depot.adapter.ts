import { Contract } from './depot.contract.js';

const { FAULT, FREE = 'L', ERROR = '0' } = process.env;

export class Adapter extends Contract {
  parcels: { id: string; kg: number }[] = [];

  setup() {}
  tick() {}

  setLamp(side: string) {
    if (side !== 'L' && side !== 'R') throw new Error(`There is no lamp ${side}.`);
  }

  store(kg: number, _fragile: boolean, cleared: Record<string, boolean>) {
    if (!cleared.R) throw new Error('Not cleared.');
    const id = `parcel-${FAULT === 'reusing' ? 0 : this.parcels.length}`;
    this.parcels.push({ id, kg });
    return { id: FAULT === 'nameless' ? undefined : id, echo: id };
  }

  ask() {
    return { hint: { side: FREE as 'L', room: { L: 3, R: FAULT === 'cramped' ? 6 : 7 } } };
  }

  open(side: string) {
    if (side !== FREE) throw new Error('That side is taken.');
  }

  readStored(id: string) {
    return this.parcels.some((parcel) => parcel.id === id);
  }

  readLoad() {
    return this.parcels.reduce((sum, { kg }) => sum + kg, Number(ERROR));
  }
}
