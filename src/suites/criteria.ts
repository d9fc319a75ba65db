/** What a suite can cover beside the model's own goals. */
export const CRITERIA = {
  transitions: { label: 'every transition', needsQuantities: false },
  landmarks: { label: 'every landmark crossing', needsQuantities: true },
  endings: { label: 'every ending', needsQuantities: true },
  graph: { label: 'every edge of the state graph', needsQuantities: true },
};

export type Criterion = keyof typeof CRITERIA;
