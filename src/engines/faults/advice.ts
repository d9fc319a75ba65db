import type { Fault, Model } from '../../model/model.ts';
import { type TestRole, withRoles } from '../../model/roles.ts';
import type { Monitor } from '../answer.ts';
import { patternsFor } from '../patterns/patterns.ts';
import { examinerOf } from './examiner.ts';

/** One change of a role with which there is a definite test. */
export interface Advice {
  variable: string;
  role: Extract<TestRole, 'input' | 'output'>;
}

const MOST_TRIED = 24;
const MOST_GIVEN = 4;

/** Which one further variable or array to control or to observe. Only what the rival has too can be observed. */
export function* adviceFor(model: Model, rival: Model, monitor: Monitor, fault?: Fault): Generator<Advice> {
  const basesOf = (role: TestRole): string[] => [
    ...new Set(
      model.variables.flatMap((each, id) =>
        each.role === role && rival.variables[id]?.role === role ? each.base : [],
      ),
    ),
  ];
  const stuck = fault?.stuck && model.variables[fault.stuck.variable].base;
  const canBeSet = (base: string): boolean =>
    base !== stuck &&
    model.variables.every((each) => each.base !== base || (!each.stored && each.type.kind !== 'quantity'));
  const candidates = [
    ...basesOf('uncontrolled').map((variable): Advice => ({ variable, role: 'input' })),
    ...basesOf('hidden').map((variable): Advice => ({ variable, role: 'output' })),
    ...basesOf('hidden')
      .slice(0, MOST_TRIED)
      .filter(canBeSet)
      .map((variable): Advice => ({ variable, role: 'input' })),
  ];
  // Of thousands of signals, the one that is stuck is the likeliest to help.
  candidates.sort((a, b) => Number(b.variable === stuck) - Number(a.variable === stuck));
  let given = 0;
  for (const advice of candidates.slice(0, MOST_TRIED)) {
    const [own, theirs] = [model, rival].map((each) =>
      withRoles(each, new Map([[advice.variable, advice.role]])),
    );
    if (!hasDefiniteTest(own, theirs, monitor, fault)) continue;
    yield advice;
    if (++given === MOST_GIVEN) return;
  }
}

function hasDefiniteTest(model: Model, rival: Model, monitor: Monitor, fault?: Fault): boolean {
  const circuit = fault && patternsFor(model, [fault], monitor.poll);
  if (circuit) return typeof circuit.separate(undefined, 0) === 'object';
  return examinerOf(model, monitor).tell(rival, 'quick').discrimination === 'definite';
}
