import type { Model, Role } from './model.ts';
import { quoted } from './wording.ts';

export type TestRole = Exclude<Role, 'bookkeeping'>;

/** By the name of a variable, an array or an element. */
export type Roles = ReadonlyMap<string, TestRole>;

export function withRoles(model: Model, roles: Roles): Model {
  const variables = model.variables.map((each) => ({
    ...each,
    role: roles.get(each.name) ?? roles.get(each.base) ?? each.role,
  }));
  return roles.size === 0 ? model : { ...model, variables };
}

export function whyNotRoles({ variables }: Model, roles: Roles): string | undefined {
  const isOutside = (name: string): boolean => ['input', 'uncontrolled'].includes(roles.get(name) ?? '');
  const kept = variables.find(({ name, base, stored }) => stored && (isOutside(name) || isOutside(base)));
  return kept && `${quoted(kept.name)} is kept by the system itself, so it cannot be set from outside.`;
}
