import { expect, test } from 'vitest';
import { distinguish } from './distinguish.ts';
import { modelOf } from '../language/testing/models.ts';
import { everyValuation } from '../model/reference.ts';
import { branchFor, strategyBdd } from '../suites/strategy.ts';

const model =
  modelOf(`uncontrolled a: 0..4\nuncontrolled b: bool\ninput guess: 0..4\ninput parity: bool\noutput hit: bool
  constraint right: hit == (guess == (b ? a : 4 - a) && parity == (b != (a > 2)))
  fault Deaf { constraint right: !hit }`);
const [{ branches }] = distinguish({ model }).probes;

test.each([false, true])(
  'the BDD gives the inputs of the branch for all that can be seen (complements: %s)',
  (usesComplements) => {
    const { questions, roots } = strategyBdd(model, branches, usesComplements);
    for (const seen of everyValuation(model.variables.slice(0, 2))) {
      const follow = ({ to, isComplemented }) => {
        const question = questions[to];
        return (
          isComplemented !==
          (question ? follow(seen[question.variable] > question.above ? question.yes : question.no) : to)
        );
      };
      const { state } = branches[branchFor(branches, new Map(seen.entries()))].steps[0];
      expect(state[2]).toBe(seen[1] ? seen[0] : 4 - seen[0]);
      expect(roots.map(({ arc }) => follow(arc))).toEqual(
        roots.map(({ variable, code }) => state[variable] === code),
      );
    }
  },
);

test('complemented arcs save nodes', () => {
  const [plain, shared] = [false, true].map(
    (usesComplements) => strategyBdd(model, branches, usesComplements).questions.length,
  );
  expect(shared).toBeLessThan(plain);
});
