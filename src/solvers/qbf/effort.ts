/** Work is counted in the SAT solver's ticks. A step of the BDD package takes as long as this many. */
export const WORK_PER_BDD_STEP = 6;

export const BDD_LIMITS = { maxNodes: 1 << 22 };
