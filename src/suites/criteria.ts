import type { Model } from '../model/model.ts';

export type Criterion =
  | 'states'
  | 'transitions'
  | 'pairs'
  | 'mcdc'
  | 'boundaries'
  | 'deadlines'
  | 'requirements'
  | 'refusals'
  | 'hazards'
  | 'partitions'
  | 'causes'
  | 'landmarks'
  | 'endings'
  | 'graph';

export const LAYOUTS = ['tour', 'short'] as const;

/** As few steps in all as possible, or a shortest test for each goal. */
export type Layout = (typeof LAYOUTS)[number];

interface Traits {
  label: string;
  only?: readonly Model['timing'][];
  /** The default, where there is a choice. */
  layout?: Layout;
}

const WITHOUT_QUANTITIES = ['clocked', 'durations'] as const;

/** What a suite can cover beside the model's own goals. */
export const CRITERIA: Record<Criterion, Traits> = {
  states: { label: 'every state', layout: 'tour' },
  transitions: { label: 'every transition', layout: 'tour' },
  pairs: { label: 'every pair of transitions', only: WITHOUT_QUANTITIES, layout: 'tour' },
  mcdc: { label: 'every condition (MC/DC)', only: WITHOUT_QUANTITIES, layout: 'tour' },
  boundaries: { label: 'every boundary', only: WITHOUT_QUANTITIES, layout: 'tour' },
  deadlines: { label: 'every deadline', only: ['durations'], layout: 'tour' },
  requirements: { label: 'every requirement', layout: 'tour' },
  refusals: { label: 'every refusal', only: WITHOUT_QUANTITIES, layout: 'tour' },
  hazards: { label: 'every hazard' },
  partitions: { label: 'every case and boundary', only: ['clocked'], layout: 'short' },
  causes: { label: 'every cause of every effect', only: ['clocked'] },
  landmarks: { label: 'every landmark crossing', only: ['real-time'] },
  endings: { label: 'every ending', only: ['real-time'] },
  graph: { label: 'every edge of the state graph', only: ['real-time'] },
};

export function appliesTo({ timing }: Pick<Model, 'timing'>, criterion: Criterion): boolean {
  return CRITERIA[criterion].only?.includes(timing) ?? true;
}

/** Undefined where there are no tours. */
export function usualLayout({ timing }: Pick<Model, 'timing'>, criterion?: Criterion): Layout | undefined {
  return criterion && timing !== 'real-time' ? CRITERIA[criterion].layout : undefined;
}
