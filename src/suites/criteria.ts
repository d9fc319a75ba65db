import type { Model } from '../model/model.ts';

export type Criterion =
  'transitions' | 'hazards' | 'partitions' | 'causes' | 'landmarks' | 'endings' | 'graph';

/** What a suite can cover beside the model's own goals. */
export const CRITERIA: Record<Criterion, { label: string; only?: Model['timing'] }> = {
  transitions: { label: 'every transition' },
  hazards: { label: 'every hazard' },
  partitions: { label: 'every case and boundary', only: 'clocked' },
  causes: { label: 'every cause of every effect', only: 'clocked' },
  landmarks: { label: 'every landmark crossing', only: 'real-time' },
  endings: { label: 'every ending', only: 'real-time' },
  graph: { label: 'every edge of the state graph', only: 'real-time' },
};

export function appliesTo({ timing }: Pick<Model, 'timing'>, criterion: Criterion): boolean {
  return (CRITERIA[criterion].only ?? timing) === timing;
}
