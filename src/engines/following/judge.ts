import type { Formula } from '../../model/formula.ts';
import type { Property } from '../../model/model.ts';
import type { Reference } from '../../model/reference.ts';
import { RunEvaluator } from '../checking/blame.ts';
import type { Run } from '../checking/completion.ts';
import { type BlamedPart, blamedPartOf, firstStayIn } from '../checking/evidence.ts';
import { callsIn, formulaOnRuns } from '../checking/findings.ts';

export interface BrokenProperty extends Pick<Property, 'name' | 'kind' | 'span'> {
  blame: BlamedPart;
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

/** A run that has ended goes on in one way only, whether or not its trace says so. */
function withItsFuture(reference: Reference, run: Run): Run {
  const { stay } = reference.model;
  const { state } = run.steps.at(-1)!;
  const call = stay && { action: stay.action, args: [] };
  if (run.loop !== undefined || !call || !reference.isPermitted(state, call)) return run;
  return { steps: [...run.steps, { call, state }], loop: run.steps.length - 1 };
}

/** The invariants and LTL properties that a run breaks. An unfair loop says nothing of LTL, but its states still may. */
export function judge(reference: Reference, recorded: Run): Judgement {
  const { model } = reference;
  const { properties } = model;
  const run = withItsFuture(reference, recorded);
  const lastShown = firstStayIn(model, callsIn(run)) ?? Infinity;
  const unfair = properties.filter(({ kind, formula }) => {
    if (kind !== 'fair' || run.loop === undefined) return false;
    const demand = asLtl(formula);
    return new RunEvaluator(reference, run, demand).shows(demand, false);
  });
  const judged = unfair.length > 0 ? { steps: recorded.steps } : run;
  const broken = properties.flatMap((property): BrokenProperty[] => {
    const { name, kind, span } = property;
    if (kind !== 'invariant' && kind !== 'ltl') return [];
    const formula = formulaOnRuns(property);
    const evaluator = new RunEvaluator(reference, judged, formula);
    if (!evaluator.shows(formula, false)) return [];
    const blame = evaluator.blame(formula, false, 0);
    const isRepetition = run.loop !== undefined && blame.step === run.steps.length - 1;
    const step = Math.min(isRepetition ? run.loop! : blame.step, lastShown);
    return [{ name, kind, span, blame: blamedPartOf(model, { ...blame, step }) }];
  });
  return { broken, unfair: recorded.loop === undefined ? [] : unfair };
}
