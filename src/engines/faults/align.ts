import { allOf, compared, constant, equality, type Expr, rewriter, variable } from '../../model/expr.ts';
import type { Clause, Model, Rule, Slot, Variable } from '../../model/model.ts';
import { renumbered } from '../../model/renumber.ts';
import { boundsOf, describeType, INT, type ScalarType } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { selfContained } from './rival.ts';

const UNUSED: ScalarType = { kind: 'range', min: 0, max: 0 };

/** Another file's model without quantities as a rival of this one, matched by names; or why it cannot be. */
export function asRival(model: Model, given: Model): Model | string {
  const mismatch = mismatchOf(model, given);
  if (mismatch) return mismatch;
  const other = selfContained(given);
  const offset = model.variables.length;
  const links: Clause[] = [];

  // The first variables are the model's. Those that a tester meets are tied to their namesakes, which follow.
  const front = model.variables.map((own, id): Variable => {
    if (!isMet(own)) {
      return {
        ...own,
        type: UNUSED,
        role: 'bookkeeping',
        stored: false,
        recalls: undefined,
        result: undefined,
      };
    }
    const position = other.variables.findIndex(({ name }) => name === own.name);
    if (position < 0) return own;
    const theirs = other.variables[position];
    const type = own.role === 'output' ? joined(own.type, theirs.type) : own.type;
    const expr = equality(variable(id), recoded(variable(offset + position), theirs.type, type));
    links.push({ expr, text: own.name, span: theirs.span });
    return { ...own, type, stored: false, result: undefined };
  });
  const back = other.variables.map((each): Variable => ({
    ...each,
    role:
      each.role === 'bookkeeping' || front.some((own) => isMet(own) && own.name === each.name)
        ? 'bookkeeping'
        : 'hidden',
    beside: undefined,
    recalls: undefined,
    result: each.result && {
      ...each.result,
      action: model.actions.findIndex(({ name }) => name === other.actions[each.result!.action].name),
    },
  }));

  const actionOf = (theirs: number): number =>
    model.actions.findIndex(({ name }) => name === other.actions[theirs].name);
  const translators = new Map<number | null, (expr: Expr) => Expr>();
  function translate(expr: Expr, action: number | null): Expr {
    if (!translators.has(action)) {
      const replace = (node: Expr): Expr | undefined => {
        if (node.kind === 'variable') return { ...node, id: node.id + offset };
        if (node.kind !== 'argument') return undefined;
        const [own, theirs] = [model.actions[actionOf(action!)], other.actions[action!]];
        return recoded(node, own.parameters[node.index].type, theirs.parameters[node.index].type);
      };
      translators.set(action, rewriter(replace));
    }
    return translators.get(action)!(expr);
  }

  const shared = other.rules
    .filter(({ action }) => action === null || actionOf(action) >= 0)
    .map((rule) => (rule.action === null ? rule : withinTypes(other, rule)));
  const behaviour = renumbered(
    { ...other, rules: shared },
    { variable: (id) => id + offset, machine: (index) => index, expr: translate },
  );
  const actions = model.actions.map((action) => {
    const theirs = other.actions.findIndex(({ name }) => name === action.name);
    const records = other.actions[theirs]?.records ?? [];
    return {
      ...action,
      records: records.map((record) => ({
        variable: record.variable + offset,
        value: translate(record.value, theirs),
      })),
    };
  });
  return {
    ...other,
    variables: [...front, ...back],
    actions,
    machines: other.machines.map((machine) => ({ ...machine, variable: machine.variable + offset })),
    initial: behaviour.initial,
    constraints: [...links, ...behaviour.constraints],
    rules: behaviour.rules.map((rule) => ({
      ...rule,
      action: rule.action === null ? null : actionOf(rule.action),
    })),
    goals: [],
    keptTests: [],
    properties: [],
    faults: [],
    tables: [],
  };
}

function isMet({ role }: Variable): boolean {
  return role !== 'hidden' && role !== 'bookkeeping';
}

function mismatchOf(model: Model, other: Model): string | undefined {
  const [here, there] = [quoted(model.name), quoted(other.name)];
  const isSet = ({ role }: Variable): boolean => role === 'input' || role === 'uncontrolled';
  const namesake = (list: Variable[], { name }: Variable): Variable | undefined =>
    list.find((each) => each.name === name);
  for (const own of model.variables.filter(isMet)) {
    const theirs = namesake(other.variables, own);
    if (!theirs && own.role === 'output') return `${there} has no output ${quoted(own.name)}.`;
    if (theirs && isSet(own) !== isSet(theirs)) {
      return `${quoted(own.name)} comes from outside in only one of ${here} and ${there}.`;
    }
    if (theirs && !areAlike(own, theirs)) {
      return `${quoted(own.name)} is ${describeType(own.type)} in ${here}, and ${describeType(theirs.type)} in ${there}.`;
    }
  }
  const unset = other.variables.find(
    (each) => isSet(each) && !model.variables.some((own) => own.name === each.name && isSet(own)),
  );
  if (unset) return `${here} has no input ${quoted(unset.name)}.`;
  const misfit = model.actions.find(({ name, parameters }) => {
    const theirs = other.actions.find((each) => each.name === name)?.parameters ?? parameters;
    return theirs.length !== parameters.length || !theirs.every((slot, i) => areAlike(slot, parameters[i]));
  });
  return misfit && `${quoted(misfit.name)} has other parameters in ${there} than in ${here}.`;
}

function areAlike(a: Slot, b: Slot): boolean {
  const [first, second] = [a, b].map(({ type }) => (type.kind === 'int' ? 'range' : type.kind));
  return first === second;
}

/** With the codes of the first. */
function joined(own: ScalarType, theirs: ScalarType): ScalarType {
  if (own.kind === 'enum' && theirs.kind === 'enum') {
    return { kind: 'enum', values: [...new Set([...own.values, ...theirs.values])] };
  }
  if (own.kind === 'range' && theirs.kind === 'range') {
    return { kind: 'range', min: Math.min(own.min, theirs.min), max: Math.max(own.max, theirs.max) };
  }
  return own.kind === 'bool' ? own : INT;
}

/** A name that the new type lacks becomes -1, which fits no enum. */
function recoded(expr: Expr, from: ScalarType, to: ScalarType): Expr {
  if (from.kind !== 'enum' || to.kind !== 'enum') return expr;
  return {
    kind: 'select',
    index: expr,
    options: from.values.map((value) => constant(to.values.indexOf(value))),
  };
}

/** The model's call may have an argument that the other's type lacks, and the other then does not enable it. */
function withinTypes({ actions }: Model, rule: Rule): Rule {
  const bounds = actions[rule.action!].parameters.flatMap(({ type }, index) => {
    const argument: Expr = { kind: 'argument', index };
    const { min, max } = boundsOf(type);
    return type.kind === 'int'
      ? []
      : [compared('>=', argument, constant(min)), compared('<=', argument, constant(max))];
  });
  return {
    ...rule,
    guards: [{ expr: allOf(bounds), text: 'its arguments fit', span: rule.span }, ...rule.guards],
  };
}
