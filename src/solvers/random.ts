/** Gives whole numbers below a bound, the same ones for the same seed. */
export function seededRandom(seed: number): (bound: number) => number {
  let counter = Math.imul(seed, 0x632be5ab);
  return (bound) => {
    counter = (counter + 0x9e3779b9) | 0;
    let mixed = Math.imul(counter ^ (counter >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % bound;
  };
}
