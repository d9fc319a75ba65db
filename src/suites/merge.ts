import type { Test } from './suite.ts';

interface Prefix {
  longer: Map<string, Prefix>;
  /** The first of the longest tests that start so. */
  longest: Test;
}

/** Lets a test stand for those that are its beginnings. They give it their goals and are left out. */
export function withoutBeginnings<T extends { test: Test }>(
  items: readonly T[],
  isMergeable: (item: T) => boolean,
): T[] {
  const starts = new Map<string, Prefix>();
  const ends = new Map<Test, Prefix>();
  for (const { test } of items.filter(isMergeable)) {
    let longer = starts;
    for (const step of test.steps) {
      const key = JSON.stringify(step);
      const prefix = longer.get(key) ?? { longer: new Map(), longest: test };
      if (prefix.longest.steps.length < test.steps.length) prefix.longest = test;
      longer.set(key, prefix);
      longer = prefix.longer;
      ends.set(test, prefix);
    }
  }
  return items.filter(({ test }) => {
    const longest = ends.get(test)?.longest ?? test;
    if (longest !== test) longest.covers.push(...test.covers);
    return longest === test;
  });
}
