import type { Model, Slot, Variable } from '../../../model/model.ts';
import { unboundedIn } from '../../../model/queries.ts';
import type { ScalarType } from '../../../model/types.ts';
import { quoted } from '../../../model/wording.ts';

/** Why no test of the model can be run on the rival, if that is so. The rival may have further outputs and calls. */
export function obstacleBetween(model: Model, rival: Model): string | undefined {
  if (model.timing !== rival.timing) return 'Only one of the two models has quantities.';
  const unbounded = unboundedIn(model) ?? unboundedIn(rival);
  if (unbounded) return `In real time, models are told apart only if they are finite, and ${unbounded.text}.`;

  const isSetOutside = ({ role }: Variable): boolean => role === 'input' || role === 'uncontrolled';
  const extra = rival.variables.find((each) => isSetOutside(each) && !namesake(model.variables, each));
  if (extra) return `${quoted(model.name)} has no ${extra.role} ${quoted(extra.name)}.`;
  for (const variable of model.variables.filter((each) => isSetOutside(each) || each.role === 'output')) {
    const other = namesake(rival.variables, variable);
    if (other?.role !== variable.role) {
      return `${quoted(rival.name)} has no ${variable.role} ${quoted(variable.name)}.`;
    }
    if (valuesOf(variable.type) !== valuesOf(other.type)) {
      const what = variable.type.kind === 'quantity' ? 'landmarks' : 'values';
      return `The ${what} of ${quoted(variable.name)} differ between the two models.`;
    }
  }
  for (const { name, parameters } of model.actions) {
    const other = rival.actions.find((action) => action.name === name);
    if (!other) return `${quoted(rival.name)} has no call ${quoted(name)}.`;
    if (signatureOf(parameters) !== signatureOf(other.parameters)) {
      return `The parameters of ${quoted(name)} differ between the two models.`;
    }
  }
  return undefined;
}

/** The same value in a type that matches. Only an enum may list its values in another order. */
export function translated(code: number, from: ScalarType, to: ScalarType): number {
  return from.kind === 'enum' && to.kind === 'enum' ? to.values.indexOf(from.values[code]) : code;
}

function namesake(variables: readonly Variable[], { name }: Variable): Variable | undefined {
  return variables.find((each) => each.name === name && each.role !== 'hidden');
}

function valuesOf(type: ScalarType): string {
  if (type.kind === 'quantity') return `quantity ${type.landmarks.join()}`;
  if (type.kind === 'enum') return `enum ${type.values.toSorted().join()}`;
  return type.kind === 'range' ? `${type.min}..${type.max}` : type.kind;
}

function signatureOf(parameters: readonly Slot[]): string {
  return parameters
    .map(({ name, type }) => `${name}: ${valuesOf(type)}`)
    .sort()
    .join('; ');
}
