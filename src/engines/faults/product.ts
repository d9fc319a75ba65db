import { lower } from '../../encoding/lower.ts';
import { timelineOf } from '../../encoding/timeline.ts';
import { withRecord } from '../../model/bookkeeping.ts';
import { anyOf, compared, equality, type Expr, plus, rewriter, share, variable } from '../../model/expr.ts';
import type { Clause, Model, Variable } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { wholeToleranceOf } from '../../model/refinement.ts';
import { permission, renumbered } from '../../model/renumber.ts';
import { withSideMachine } from '../../model/side-machine.ts';
import { BOOL, sizeOf } from '../../model/types.ts';
import { exampleTask, type GoalTask } from '../goals/task.ts';
import { selfContained } from './rival.ts';

/** A model and its rival side by side, under the same calls and inputs. The model's variables keep their positions. */
export interface Product {
  model: Model;
  /** For each output: the model's value and the rival's, as variables of one type. */
  outputs: [own: number, theirs: number][];
  /** The position of each of the rival's variables. */
  twins: number[];
}

export function productOf(correct: Model, given: Model): Product {
  const rival = selfContained(given);
  const { model: base, transition: beside } = withSideMachine(correct);
  const variables = [...base.variables];
  const twins = rival.variables.map((each, id) => {
    if (each.role === 'input' || each.role === 'uncontrolled') return id;
    const role = each.role === 'output' ? 'hidden' : each.role;
    const isTwin = id < correct.variables.length;
    return (
      variables.push({
        ...each,

        role,
        beside: isTwin ? id : undefined,
        recalls: undefined,
      }) - 1
    );
  });
  const twinned = rewriter((node) =>
    node.kind === 'variable' ? { ...node, id: twins[node.id] } : undefined,
  );
  const theirs = renumbered(rival, {
    variable: (id) => twins[id],
    machine: (index) => index + base.machines.length,
    expr: twinned,
  });

  const links: Clause[] = [];
  const outputs = idsWithRole(correct, 'output').map((id): [number, number] => {
    const [own, twin] = [variables[id], variables[twins[id]]];
    if (sizeOf(own.type) === sizeOf(twin.type)) return [id, twins[id]];
    const widened: Variable = { ...twin, role: 'bookkeeping', stored: false };
    links.push({ expr: equality(variable(variables.length), variable(id)), text: own.name, span: own.span });
    return [variables.push(widened) - 1, twins[id]];
  });

  // The model alone decides which calls are permitted.
  const permitted = correct.actions.map(({ name, span }, action): Clause => ({
    expr: share(permission(correct, action)),
    text: name,
    span,
  }));
  const rules = theirs.rules.map((rule) => ({
    ...rule,
    transition: rule.transition ?? beside,
    guards: rule.action === null ? rule.guards : [...rule.guards, permitted[rule.action]],
  }));
  const actions = correct.actions.map((action, i) => {
    const records = rival.actions[i].records.map((record) => ({
      variable: twins[record.variable],
      value: twinned(record.value),
    }));
    return { ...action, records: [...action.records, ...records] };
  });
  const model = {
    ...base,
    variables,
    actions,
    machines: [
      ...base.machines,
      ...rival.machines.map((machine) => ({ ...machine, variable: twins[machine.variable] })),
    ],
    initial: [...correct.initial, ...theirs.initial],
    constraints: [...correct.constraints, ...theirs.constraints, ...links],
    rules: [...correct.rules, ...rules],
    goals: [],
  };
  return { model, outputs, twins };
}

/** By more than their tolerance, where they have one. */
export function outputsDiffer({ model, outputs }: Product): Expr {
  return anyOf(
    outputs.flatMap(([own, theirs]) => {
      const tolerance = wholeToleranceOf(model, own);
      if (tolerance === 0) return compared('!=', variable(own), variable(theirs));
      return [
        compared('>', variable(own), plus(variable(theirs), tolerance)),
        compared('>', variable(theirs), plus(variable(own), tolerance)),
      ];
    }),
  );
}

/** A certain test for this goal is a definite one: whatever the two choose, they part in some step. */
export function partingTask(product: Product): GoalTask {
  const { span } = product.model.variables[0];
  const lowered = product.model.timing === 'durations' ? lower(product.model) : product.model;
  const hadParted = variable(lowered.variables.length);
  const hasParted = anyOf([hadParted, outputsDiffer(product)]);
  // Nothing is read within a chain of transitions.
  const fire = timelineOf(lowered)?.happenings.fire;
  const model = withRecord(lowered, { name: 'parted(…)', type: BOOL, span }, (action) =>
    action === fire ? hadParted : hasParted,
  );
  const target = { expr: hasParted, text: 'the outputs differ', span };
  return { ...exampleTask(model, { name: 'parting', span }, [target]), wantsAnyRun: false };
}
