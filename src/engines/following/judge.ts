import type { Formula } from '../../model/formula.ts';
import type { Property } from '../../model/model.ts';
import type { Reference } from '../../model/reference.ts';
import { RunEvaluator } from '../checking/blame.ts';
import type { Run } from '../checking/completion.ts';
import { type Evidence, formulaOnRuns } from '../checking/findings.ts';

export interface BrokenProperty extends Pick<Property, 'name' | 'kind' | 'span'> {
  blame: NonNullable<Evidence['blame']>;
}

export interface Judgement {
  broken: BrokenProperty[];
  /** The conditions of fairness that its loop does not meet. */
  unfair: Property[];
}

function asLtl(fairness: Formula): Formula {
  const { span } = fairness;
  const often = (condition: Formula): Formula => ({
    op: 'G',
    span,
    operands: [{ op: 'F', span, operands: [condition] }],
  });
  return fairness.op === 'compassion'
    ? { op: '->', span, operands: fairness.operands.map(often) }
    : often(fairness);
}

/** The invariants and LTL properties that a run breaks. An unfair loop says nothing of LTL, but its states still may. */
export function judge(reference: Reference, run: Run): Judgement {
  const { properties } = reference.model;
  const unfair = properties.filter(({ kind, formula }) => {
    if (kind !== 'fair' || run.loop === undefined) return false;
    const demand = asLtl(formula);
    return new RunEvaluator(reference, run, demand).shows(demand, false);
  });
  const judged = unfair.length > 0 ? { steps: run.steps } : run;
  const broken = properties.flatMap((property): BrokenProperty[] => {
    const { name, kind, span } = property;
    if (kind !== 'invariant' && kind !== 'ltl') return [];
    const formula = formulaOnRuns(property);
    const evaluator = new RunEvaluator(reference, judged, formula);
    if (!evaluator.shows(formula, false)) return [];
    const { formula: part, step, truth } = evaluator.blame(formula, false, 0);
    const isRepetition = run.loop !== undefined && step === run.steps.length - 1;
    return [{ name, kind, span, blame: { span: part.span, step: isRepetition ? run.loop! : step, truth } }];
  });
  return { broken, unfair };
}
