import { type Answer, unreachable } from '../engines/answer.ts';
import { taskFor } from '../engines/coverage/tasks.ts';
import type { Task } from '../engines/goals/task.ts';
import { type Leg, Tours } from '../engines/tours/tours.ts';
import type { Model } from '../model/model.ts';
import { lastLimitMetBy, type Poll } from '../solvers/limit.ts';
import type { Layout } from '../suites/criteria.ts';
import type { Answered } from './assemble.ts';
import type { Question } from './questions.ts';

/** The tests of a tour. `met` has the names of goals. */
export interface Tour {
  model: Model;
  legs: (Omit<Leg, 'met'> & { met: Map<string, number> })[];
  isShortest: boolean;
}

export interface AimCoverage {
  answers: Map<Question, Answered>;
  /** What is left for the search over sets of states. */
  tasks: Map<Question, Task>;
  tour?: Tour;
  /** Every permitted call in every state that can be reached has been seen to have just one outcome. */
  isDetermined: boolean;
}

/** The search over sets says more of why an aim is out of reach, and takes too long to say it of many. */
const MOST_AIMS_EXPLAINED = 24;
const MOST_RULES_TO_EXPLAIN = 200;

const CERTAIN: Answer = { status: 'covered', certainty: 'certain', branches: [], betterNotExcluded: false };

/** Answers what it can of the questions that are aims by listing states, which is the only way to a tour. */
export function coverAims(all: readonly Question[], layout: Layout | undefined, poll: Poll): AimCoverage {
  const questions = all.filter(({ aim }) => aim);
  const result: AimCoverage = { answers: new Map(), tasks: new Map(), isDetermined: false };
  if (questions.length === 0) return result;
  const coverage = { ...questions[0].coverage!, aims: questions.map(({ aim }) => aim!) };
  const { model } = coverage;

  lastLimitMetBy(() => {
    const tours = new Tours(coverage, poll);
    const { legs, isShortest } =
      layout === 'tour' ? tours.tour() : { legs: tours.shortTests(), isShortest: false };
    for (const { steps, trace, met } of legs) {
      for (const [aim, step] of met) {
        const question = questions[aim];
        const own = { answer: { ...CERTAIN, branches: [steps] }, traces: [trace], task: { model } };
        result.answers.set(question, {
          question,
          ...(layout === 'tour' ? { answer: CERTAIN, traces: [], step } : own),
        });
      }
    }
    if (layout === 'tour' && legs.length > 0) {
      const named = ({ met }: Leg): Map<string, number> =>
        new Map([...met].map(([aim, step]) => [questions[aim].name, step]));
      result.tour = { model, legs: legs.map((leg) => ({ ...leg, met: named(leg) })), isShortest };
    }
    result.isDetermined = tours.isComplete;
  });

  const left = questions.filter((question) => !result.answers.has(question));
  const isExplained = left.length <= MOST_AIMS_EXPLAINED && model.rules.length <= MOST_RULES_TO_EXPLAIN;
  for (const question of left) {
    if (result.isDetermined) {
      const text = 'Every call was tried in every state that can be reached, and none does this.';
      result.answers.set(question, { question, answer: unreachable({ text, causes: [] }), traces: [] });
    }
    if (isExplained || !result.isDetermined) result.tasks.set(question, taskFor(coverage, question.aim!));
  }
  return result;
}
