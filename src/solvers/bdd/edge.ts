/**
 * A Boolean function, as an edge: the offset of a node in the node table, plus one when complemented.
 * Equal functions are the same number.
 */
export type Bdd = number;

export const FALSE: Bdd = 0;
export const TRUE: Bdd = 1;

/** Stands where an edge is not known yet. */
export const UNKNOWN = -1;

export function not(f: Bdd): Bdd {
  return f ^ 1;
}

export function isConstant(f: Bdd): boolean {
  return f <= 1;
}

/** The edge without its complement mark, which is also the offset of its node. */
export function regular(f: Bdd): Bdd {
  return f & ~1;
}

/** 1 for a complemented edge, else 0. An exclusive or copies the mark to another edge. */
export function sign(f: Bdd): number {
  return f & 1;
}

/** Numbers the nodes densely, for arrays with one entry per node. */
export function nodeNumber(f: Bdd): number {
  return f >> 2;
}

export function hashTriple(first: number, second: number, third: number): number {
  const mixed = Math.imul(first, 0x2c1b3c6d) + Math.imul(second, 0x297a2d39) + Math.imul(third, 0x1b873593);
  return mixed ^ (mixed >>> 15);
}
