/** Orders items so that each comes after those that it needs, or else finds some that need each other. */
export function dependencyOrder(needs: readonly (readonly number[])[]): { order: number[]; loop?: number[] } {
  const order: number[] = [];
  const isPlaced = new Uint8Array(needs.length);
  const isOnPath = new Uint8Array(needs.length);
  const needsSeen = new Int32Array(needs.length);
  for (let root = 0; root < needs.length; root++) {
    const path = isPlaced[root] ? [] : [root];
    while (path.length > 0) {
      const item = path.at(-1)!;
      isOnPath[item] = 1;
      if (needsSeen[item] === needs[item].length) {
        isPlaced[item] = 1;
        order.push(path.pop()!);
        continue;
      }
      const needed = needs[item][needsSeen[item]++];
      if (isPlaced[needed]) continue;
      if (isOnPath[needed]) return { order, loop: path.slice(path.indexOf(needed)) };
      path.push(needed);
    }
  }
  return { order };
}
