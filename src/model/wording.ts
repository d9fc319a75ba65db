/** "a", "a and b", "a, b and c"; past `most` items, the rest are counted. */
export function listOf(items: readonly string[], conjunction = 'and', most = 6): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  if (shown.length < 2) return shown.join('');
  return `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** Intl would do this too, but takes longer to load than a small model takes to solve. */
export function withCommas(count: number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function countOf(count: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${withCommas(count)} ${Number(count) === 1 ? noun : plural}`;
}

export function quoted(text: string): string {
  return `‘${text}’`;
}

export function quotedTexts(items: readonly { text: string }[], conjunction = 'and'): string {
  return listOf(
    items.map(({ text }) => quoted(text)),
    conjunction,
  );
}

/** In the largest unit that leaves it a short number. */
export function describeDuration(seconds: number): string {
  const milliseconds = Math.round(1000 * seconds);
  if (seconds > 0 && seconds < 1 && milliseconds / 1000 === seconds) return `${milliseconds} ms`;
  const [unit, size] = Object.entries({ d: 86_400, h: 3600, min: 60 }).find(
    ([, each]) => seconds >= each && Number.isInteger((10 * seconds) / each),
  ) ?? ['s', 1];
  return `${seconds / size} ${unit}`;
}
