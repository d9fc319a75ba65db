import { namedValues } from '../../model/queries.ts';
import { codeOf } from '../../model/types.ts';
import { OPERATORS } from '../run/operators.ts';

export function valueOf(condition, now, before) {
  if (condition.kind === 'value') return condition.value;
  if (condition.kind === 'operator') {
    return OPERATORS[condition.op](...condition.operands.map((each) => valueOf(each, now, before)));
  }
  const value = (condition.before ? before : now)[condition.name];
  return condition.kind === 'read' ? value : condition.values.includes(value);
}

/** Runs a test against every behaviour of a model that is written out, and collects the verdicts. */
export function verdictsOf(explicit, { steps }) {
  const { model } = explicit;
  const valuesIn = (state) => state && namedValues(model.variables, state);
  const fits =
    (wanted = {}) =>
    ({ state }) =>
      Object.entries(wanted).every(([name, expected]) => [expected].flat().includes(valuesIn(state)[name]));
  const meets =
    (condition) =>
    ({ state, before }) =>
      !condition || valueOf(condition, valuesIn(state), valuesIn(before));
  const verdicts = new Set();
  let runs = explicit.initial.map((state) => ({ state }));
  let isUnsure = false;
  const failIf = (fails) => fails && verdicts.add(isUnsure ? 'inconclusive' : 'fail');
  function goOnIf(passes) {
    if (!runs.every(passes)) verdicts.add('inconclusive');
    runs = runs.filter(passes);
  }

  for (const { call, given, set, expect, allowed, when, conditions = {}, unsure } of steps) {
    isUnsure ||= unsure;
    if (call) {
      const action = model.actions.findIndex(({ name }) => name === call.name);
      const args = model.actions[action].parameters.map(({ name, type }) => codeOf(type, call.args[name]));
      runs = [...new Set(runs.map(({ state }) => state))].flatMap((before) => {
        const outcomes = explicit.successors(before, { action, args });
        failIf(!outcomes);
        return (outcomes ?? []).map((state) => ({ state, before }));
      });
    }
    goOnIf(fits(given));
    goOnIf(meets(conditions.assume));
    const countSituations = () =>
      new Set(runs.map(({ state }) => `${explicit.storedKey(state)} ${explicit.environmentKey(state)}`)).size;
    const situations = countSituations();
    runs = runs.filter(fits(set));
    failIf(countSituations() < situations);
    const isAllowed = (run) => fits({ ...expect, ...allowed })(run) && meets(conditions.check)(run);
    failIf(!runs.every(isAllowed));
    runs = runs.filter(isAllowed);
    goOnIf(fits(when));
    goOnIf(meets(conditions.need));
  }
  if (runs.length > 0) verdicts.add('pass');
  return verdicts;
}
