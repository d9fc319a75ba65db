import { groupBy } from '../../model/group-by.ts';
import type { Model } from '../../model/model.ts';
import type { Value } from '../../model/types.ts';
import { listOf } from '../../model/wording.ts';
import { familyOf, type Suite, type Test } from '../suite.ts';
import { ClockedScript } from './clocked-script.ts';
import type { Contract } from './contract.ts';
import { Phrases } from './phrases.ts';
import type { Script } from './statements.ts';
import { TimedScript } from './timed-script.ts';

const MOST_NAMED = 20;

const ONE_OF_SEVERAL = 'This is one of several branches. It is inconclusive where the system takes another.';

/** One script for each test that can be run. The branches of an adaptive test become one, except in real time. */
export function scriptsOf(model: Model, contract: Contract, suite: Suite): Script[] {
  const phrases = new Phrases(model, contract);
  const families = groupBy(runnableTests(phrases, suite), (test) => (isJoined(test) ? familyOf(test) : test));
  const goals = new Map(suite.goals.map((goal) => [goal.name, goal]));
  return families.map((tests) => {
    const [first] = tests;
    const { covers, never, steps } = first;
    const requirements = new Set(covers.flatMap((covered) => goals.get(covered)!.requirements ?? []));
    const goal = goals.get(covers[0])!;
    const certainty = first.certainty ?? goal.certainty;
    const { reason } = goal.ways?.find(({ way }) => way === first.way) ?? goal;
    const isNamedAfterGoal = first.name.startsWith(covers[0]) && !first.tour;
    const others = covers.slice(isNamedAfterGoal ? 1 : 0);
    const notes = [
      others.length > 0 &&
        `${isNamedAfterGoal ? 'Also covers' : 'Covers'}: ${listOf(others, 'and', MOST_NAMED)}`,
      requirements.size > 0 && `Requirements: ${[...requirements].join(', ')}`,
      first.branch !== undefined && !isJoined(first) && ONE_OF_SEVERAL,
      never !== undefined && `Hazard, never: ${never}`,
      certainty !== 'certain' && `This test is ${certainty}. ${reason ?? ''}`.trimEnd(),
    ];
    // Where branches start with different inputs, those are set only once the environment has been read.
    const isShared = ([input, value]: [string, Value]): boolean =>
      tests.every((test) => test.steps[0].set[input] === value);
    return {
      name: isJoined(first) ? familyOf(first) : first.name,
      notes: notes.filter((note) => note !== false),
      initial: Object.fromEntries(Object.entries(steps[0].set).filter(isShared)),
      statements: first.sampling
        ? new TimedScript(phrases, first).statements()
        : new ClockedScript(phrases, tests).write(),
    };
  });
}

function runnableTests(phrases: Phrases, { tests }: Suite): Test[] {
  return tests
    .filter((test) => !test.abstract)
    .map((test) => ({ ...test, steps: test.steps.map((step) => phrases.withFullNames(step)) }));
}

function isJoined({ branch, sampling }: Test): boolean {
  return branch !== undefined && !sampling;
}
