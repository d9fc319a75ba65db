/** A name without its quotes and escapes, and with one underscore for each run of white space. */
export function plainName(written: string): string {
  return written
    .replace(/\\(["n\\])|"/g, (_, escaped?: string) => (escaped === 'n' ? ' ' : (escaped ?? '')))
    .replace(/[\s_\p{Cc}]+/gu, '_')
    .replace(/^_|_$/g, '')
    .normalize();
}

/** Names with the same key are the same name. */
export function keyOf(written: string): string {
  return plainName(written).toLowerCase();
}

/** Hands out the names of the translation, each once. */
export class Names {
  private readonly taken = new Set<string>();
  private readonly counts = new Map<string, number>();

  claim(wanted: string): string {
    // Such a name would be read as a landmark.
    const isLandmark = /^-?inf$/.test(wanted) || !Number.isNaN(Number(wanted));
    const base = isLandmark ? `${wanted}_` : wanted;
    let count = this.counts.get(base) ?? 1;
    let name = base;
    while (this.taken.has(name)) name = `${base}_${++count}`;
    this.counts.set(base, count);
    this.taken.add(name);
    return name;
  }
}
