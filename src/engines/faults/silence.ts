import { Encoding } from '../../encoding/encoding.ts';
import { setsOf } from '../../encoding/solvers.ts';
import type { Model } from '../../model/model.ts';
import { describeValue } from '../../model/queries.ts';
import { listOf } from '../../model/wording.ts';
import { unlessLimited } from '../../solvers/limit.ts';
import type { Monitor } from '../answer.ts';
import { Solver } from '../goals/solve.ts';
import type { Product } from './product.ts';
import { type Telling, undefinedBy, untold } from './telling.ts';

const MOST_NODES = 1 << 19;
const EFFORT = 4e6;

/**
 * The answer once no observation is found to differ. The rival may just have no behaviour where it matters. If its constraints
 * contradict each other there, that is no observation; if a call has no outcome otherwise, the rival is in error.
 */
export function noneUnlessFlawed(model: Model, product: Product, alike: string, monitor: Monitor): Telling {
  const solver = new Solver(product.model, [], monitor);
  solver.run(solver.quickRounds);
  if (solver.endedBy) throw solver.endedBy;
  const flaw = solver.flaw?.diagnostic;
  if (flaw && !flaw.blamesConstraint) return undefinedBy(flaw);
  const silence = flaw?.message ?? unlessLimited(() => silenceAtFirst(model, product, monitor));
  if (!silence) return untold(alike, 'none');
  const reason = `${silence} Silence is no observation, and nothing else tells the two apart.`;
  return { ...untold(reason, 'none'), isFlawed: true };
}

function silenceAtFirst(model: Model, product: Product, { poll }: Monitor): string | undefined {
  const encoding = new Encoding(product.model, poll);
  const sets = setsOf(encoding, poll, MOST_NODES);
  const { circuit, ids, layout } = encoding;
  const inner = sets.variablesOf(encoding.fieldsOf('stored', 'derived'));
  return sets.withEffort(EFFORT, () => {
    const [own, both] = [model, product.model].map(({ initial, constraints }) => {
      const wire = circuit.and(
        encoding.withinBounds(layout.current),
        encoding.allHold([...initial, ...constraints]),
      );
      return sets.hold(sets.logic.exists(sets.of(wire), inner));
    });
    const silent = sets.minus(own, both);
    if (sets.logic.isEmpty(silent)) return undefined;
    const deciding = sets
      .variablesIn(silent)
      .filter((id) => ids.input.includes(id) || ids.uncontrolled.includes(id));
    const codes = sets.choose(
      silent,
      deciding.map((id) => layout.current[id]),
    );
    const values = deciding.map((id, i) => describeValue(model.variables[id], codes[i]));
    return `Its constraints contradict each other${values.length > 0 ? ` where ${listOf(values)}` : ''}.`;
  });
}
