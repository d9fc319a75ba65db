import { verdictsOf } from './verdicts.ts';

/** The verdicts of a safety test on every behaviour of a model. Only a call that is marked so may be refused, and is then ignored. */
export function safetyVerdictsOf(explicit, { steps }, { ignoresAnyCall = false } = {}) {
  const { actions } = explicit.model;
  const attempts = actions.map((action) => ({ ...action, name: `try ${action.name}` }));
  const tolerant = Object.assign(Object.create(explicit), {
    model: { ...explicit.model, actions: [...actions, ...attempts] },
    successors(state, { action, args }) {
      const outcomes = explicit.successors(state, { action: action % actions.length, args });
      if (outcomes || action < actions.length) return outcomes;
      return explicit.states.filter((other) => explicit.storedKey(other) === explicit.storedKey(state));
    },
  });
  const asPlainStep = ({ call, refused, conditions = {}, ...step }) => ({
    ...step,
    call: call && (refused || ignoresAnyCall) ? { ...call, name: `try ${call.name}` } : call,
    conditions: conditions.forbid
      ? { ...conditions, check: { kind: 'operator', op: '!', operands: [conditions.forbid] } }
      : conditions,
  });
  return verdictsOf(tolerant, { steps: steps.map(asPlainStep) });
}
