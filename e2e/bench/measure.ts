export interface Row {
  name: string;
  value: number;
  /** Such as `ms`, `kB` or `×`. */
  unit: string;
  /** The product's target, in the same unit. */
  atMost?: number;
  atLeast?: number;
  peer?: string;
  peerValue?: number;
}

export interface Run {
  answer: string;
  seconds: number;
}

export interface Contender {
  name: string;
  run: () => Run;
}

export function timed(solve: () => string): Run {
  const start = performance.now();
  const answer = solve();
  return { answer, seconds: (performance.now() - start) / 1000 };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

const MOST_ROUNDS = 21;
const FEWEST_ROUNDS = 3;
const SECONDS_PER_CONTENDER = 2;

/**
 * The median time of ours beside that of each peer. They take turns, so that a busy machine slows them
 * alike, and each must give the expected answer.
 */
export function compare(name: string, expected: string, solve: () => string, peers: Contender[] = []): Row[] {
  const contenders = [{ name: 'Telltale', run: () => timed(solve) }, ...peers];
  const times = contenders.map((): number[] => []);
  const wantsMore = (own: number[]) =>
    own.length < FEWEST_ROUNDS || own.length * median(own) < SECONDS_PER_CONTENDER;
  for (let round = 0; round < MOST_ROUNDS && times.every(wantsMore); round++) {
    contenders.forEach((contender, i) => {
      const { answer, seconds } = contender.run();
      if (answer !== expected) throw new Error(`${name}: ${contender.name} gave ${answer}, not ${expected}.`);
      times[i].push(seconds);
    });
  }
  const [value, ...peerValues] = times.map((seconds) => 1000 * median(seconds));
  const row = { name, value, unit: 'ms' };
  if (peers.length === 0) return [row];
  return peers.map((peer, i) => ({ ...row, peer: peer.name, peerValue: peerValues[i] }));
}

/** The rest of a long run goes on after a failure, and ends with the status 1. */
export async function reportingFailure(name: string, measure: () => Promise<void>): Promise<void> {
  try {
    await measure();
  } catch (error) {
    console.error(`${name}: ${error.message}`);
    process.exitCode = 1;
  }
}
