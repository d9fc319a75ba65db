import { Contract } from './solar-tracker.contract.js';

const CAPACITY_WH = Number(process.env.CAPACITY_WH);
const [PANEL_W, LOAD_W] = [{ sunny: 20, cloudy: 6 }, 2];

/** A simulated tracker in a simulated chamber. Its clock moves only when a test waits. */
export class Adapter extends Contract {
  world = { dayTime: 'day', weather: 'sunny' as 'sunny' | 'cloudy', cover: 'no', active: 'no' };
  chargeWh = CAPACITY_WH;

  real = {
    chamber: {
      setDayTime: (value: string) => (this.world.dayTime = value),
      setWeather: (value: 'sunny' | 'cloudy') => (this.world.weather = value),
      setCover: (value: string) => (this.world.cover = value),
    },
    tracker: {
      setActive: (value: string) => (this.world.active = value),
      chargePercent: () => (100 * this.chargeWh) / CAPACITY_WH,
    },
  };

  setup() {}

  wait(seconds: number) {
    const { dayTime, weather, cover, active } = this.world;
    const watts =
      (dayTime === 'day' && cover === 'no' ? PANEL_W[weather] : 0) - (active === 'yes' ? LOAD_W : 0);
    this.chargeWh = Math.min(Math.max(this.chargeWh + (watts * seconds) / 3600, 0), CAPACITY_WH);
  }
}
