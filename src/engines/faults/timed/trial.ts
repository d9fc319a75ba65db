import type { Model } from '../../../model/model.ts';
import { unlessLimited } from '../../../solvers/limit.ts';
import { FALSE } from '../../../solvers/logic.ts';
import type { Monitor } from '../../answer.ts';
import type { TraceStep } from '../../replay.ts';
import type { Branch, TestVerdict, Trial } from '../telling.ts';
import { eventsIn, traceOf } from './branches.ts';
import { Contest, type Outcome, type Position } from './contest.ts';
import { type Event, keyOfEvent } from './events.ts';
import { obstacleBetween } from './matching.ts';
import { Rehearsal } from './rehearsal.ts';
import { runGiving } from './runs.ts';
import { viewOf } from './view.ts';
import { inStep } from './in-step.ts';

/** What a rival does under a test. Nothing is claimed of one that contradicts itself, or at a limit. */
export function tryInRealTime(
  model: Model,
  branches: readonly Branch[],
  rival: Model,
  monitor: Monitor,
): Trial {
  const unknown: Trial = { verdict: 'either', runs: branches.map(() => []) };
  if (obstacleBetween(model, rival)) return unknown;
  const trial = unlessLimited(() => {
    const contest = new Contest(model, rival, monitor, viewOf(model, branches));
    return contest.withEffort('thorough', () => trialIn(contest, branches));
  });
  if (!trial) return unknown;
  return { ...trial, runs: trial.runs.map((run, i) => inStep(model, branches[i].trace, rival, run)) };
}

function trialIn(contest: Contest, branches: readonly Branch[]): Trial {
  const courses = branches.map(({ steps }) => eventsIn(contest.model, steps));
  const followed = courses.map((events) => follow(contest, events));
  const runs = followed.map(({ outcomes }): TraceStep[] =>
    outcomes.length > 1 ? traceOf(contest.rival, runGiving(contest, 'rival', outcomes)) : [],
  );
  let verdict: TestVerdict = 'either';
  if (keepsTo(contest, contest.root, courses)) verdict = 'passes';
  else if (!followed.some(({ isSilent }) => isSilent)) {
    if (branches.every(({ steps }) => !new Rehearsal(contest, steps).canPass)) verdict = 'fails';
  }
  return { verdict, runs };
}

/** A test that watches the readings stay cannot tell whether they go to infinity. */
function isExpected(event: Event, { event: actual }: Outcome): boolean {
  return keyOfEvent(event) === keyOfEvent(actual) || (event.kind === 'rest' && actual.kind === 'divergence');
}

function outcomesOfRival(contest: Contest, position: Position, move: Event['move']): Outcome[] {
  return contest.optionAt(position, move)?.outcomes.filter((each) => each.position.rival !== FALSE) ?? [];
}

/** Whether every run of the rival goes to the end of one of the courses. */
function keepsTo(contest: Contest, position: Position, courses: readonly Event[][]): boolean {
  if (courses.length === 0) return false;
  if (courses.some((events) => events.length === 0)) return true;
  const outcomes = outcomesOfRival(contest, position, courses.find(([{ move }]) => move)?.[0].move);
  const coursesAfter = (outcome: Outcome): Event[][] =>
    courses.filter(([event]) => isExpected(event, outcome)).map((events) => events.slice(1));
  return outcomes.length > 0 && outcomes.every((each) => keepsTo(contest, each.position, coursesAfter(each)));
}

/** The rival's outcomes along a course, up to the first with which it must leave it. A silent rival has none left. */
function follow(contest: Contest, events: readonly Event[]): { outcomes: Outcome[]; isSilent: boolean } {
  const outcomes: Outcome[] = [];
  for (const event of events) {
    const position = outcomes.at(-1)?.position ?? contest.root;
    const options = outcomesOfRival(contest, position, event.move);
    const expected = options.find((outcome) => isExpected(event, outcome));
    if (!expected) return { outcomes: [...outcomes, ...options.slice(0, 1)], isSilent: options.length === 0 };
    outcomes.push(expected);
  }
  return { outcomes, isSilent: false };
}
