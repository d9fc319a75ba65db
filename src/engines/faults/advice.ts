import type { Model } from '../../model/model.ts';
import { type TestRole, withRoles } from '../../model/roles.ts';
import type { Monitor } from '../answer.ts';
import { examinerOf } from './examiner.ts';

/** One change of a role with which there is a definite test. */
export interface Advice {
  variable: string;
  role: Extract<TestRole, 'input' | 'output'>;
}

const MOST_TRIED = 24;
const MOST_GIVEN = 4;

/** Which one further variable or array to control or to observe. Only what the rival has too can be observed. */
export function* adviceFor(model: Model, rival: Model, monitor: Monitor): Generator<Advice> {
  const basesOf = (role: TestRole): string[] => [
    ...new Set(
      model.variables.flatMap((each, id) =>
        each.role === role && rival.variables[id]?.role === role ? each.base : [],
      ),
    ),
  ];
  const candidates = [
    ...basesOf('uncontrolled').map((variable): Advice => ({ variable, role: 'input' })),
    ...basesOf('hidden').map((variable): Advice => ({ variable, role: 'output' })),
  ];
  let given = 0;
  for (const advice of candidates.slice(0, MOST_TRIED)) {
    const [own, theirs] = [model, rival].map((each) =>
      withRoles(each, new Map([[advice.variable, advice.role]])),
    );
    if (examinerOf(own, monitor).tell(theirs, 'quick').discrimination !== 'definite') continue;
    yield advice;
    if (++given === MOST_GIVEN) return;
  }
}
