import type { Model, Slot, Variable } from '../model/model.ts';
import type { ScalarType } from '../model/types.ts';

// `refine` cannot name an argument or an index. They get the values of a result or a hidden variable of their type.

function nameOf(type?: ScalarType): string | undefined {
  return type?.kind === 'enum' && !type.isHandle ? type.name : undefined;
}

/** Whether it is a named enum that some call takes or returns. */
export function isInCalls({ actions, variables }: Model, type: ScalarType): boolean {
  const slots = [
    ...actions.flatMap(({ parameters }) => parameters),
    ...variables.filter(({ result }) => result),
  ];
  return nameOf(type) !== undefined && slots.some((slot) => nameOf(slot.type) === nameOf(type));
}

/** For a model whose variables are refined. What an input or an output is refined to stays its own. */
export function withSharedValues(model: Model): Model {
  const isRefined = ({ type }: Slot): boolean => 'refined' in type && nameOf(type) !== undefined;
  const lenders = model.variables.filter(
    (each) => (each.result ?? each.role === 'hidden') && isRefined(each),
  );
  if (lenders.length === 0) return model;
  const shared = (type: ScalarType): ScalarType =>
    'refined' in type ? type : (lenders.find((lender) => nameOf(lender.type) === nameOf(type))?.type ?? type);
  const withKeys = <T extends Slot>(slot: T): T => ({
    ...slot,
    within: slot.within && {
      ...slot.within,
      turns: slot.within.turns.map((turn) =>
        'over' in turn && turn.over ? { ...turn, over: shared(turn.over) } : turn,
      ),
    },
  });
  const withValues = <T extends Slot>(slot: T): T => ({ ...withKeys(slot), type: shared(slot.type) });
  return {
    ...model,
    variables: model.variables.map((each): Variable => (each.result ? withValues(each) : withKeys(each))),
    actions: model.actions.map((action) => ({ ...action, parameters: action.parameters.map(withValues) })),
  };
}
