import type { Behaviour } from '../../model/model.ts';
import { checkConstraints, inPart } from './constraints.ts';
import type { Context, Item } from './context.ts';
import { checkClauses } from './expressions.ts';
import { checkMachine } from './machines.ts';
import { checkOperation } from './operations.ts';
import type { EntityOf } from './scope.ts';

export const NO_BEHAVIOUR: Behaviour = { initial: [], constraints: [], rules: [] };

export function combined(parts: readonly Behaviour[]): Behaviour {
  return {
    initial: parts.flatMap((part) => part.initial),
    constraints: parts.flatMap((part) => part.constraints),
    rules: parts.flatMap((part) => part.rules),
  };
}

export function checkBehaviour(context: Context): Behaviour {
  return combined(context.attemptEach(context.items, (item) => behaviourOf(context, item)));
}

export function machineNamed(context: Context, name: string): number {
  return context.machineNumbers.get(name) ?? -1;
}

function behaviourOf(context: Context, { syntax, scope }: Item): Behaviour {
  const env = { context, scope };
  switch (syntax.kind) {
    case 'init': {
      const clauses = checkClauses(env, syntax.condition);
      return { ...NO_BEHAVIOUR, initial: clauses.map((each) => ({ ...each, text: inPart(env, each.text) })) };
    }
    case 'constraint':
    case 'when':
      return { ...NO_BEHAVIOUR, constraints: checkConstraints(env, syntax) };
    case 'operation': {
      const action = scope.own('call', syntax.name.text) as EntityOf<'action'>;
      return { ...NO_BEHAVIOUR, rules: [checkOperation(env, syntax, action)] };
    }
    case 'machine': {
      const machine = machineNamed(context, scope.prefix + syntax.name.text);
      return machine < 0 ? NO_BEHAVIOUR : checkMachine(env, syntax, machine);
    }
    default:
      return NO_BEHAVIOUR;
  }
}
