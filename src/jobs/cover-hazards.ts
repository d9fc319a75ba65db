import type { Monitor } from '../engines/answer.ts';
import { withOwnRules } from '../engines/replay.ts';
import { BarrierSearch } from '../engines/safety/barriers.ts';
import type { Safeguard } from '../engines/safety/safeguards.ts';
import type { Cause } from '../model/diagnostic.ts';
import type { Goal, Model } from '../model/model.ts';
import { causeOf } from '../model/queries.ts';
import { anyLimitMetBy, lastLimitMetBy } from '../solvers/limit.ts';
import { type BarrierGoal, hasSafetyTests, nameOfBarrier } from '../suites/barriers.ts';
import { Refined } from '../suites/refined.ts';
import type { Test } from '../suites/suite.ts';
import type { GenerateResult, Presentation } from './assemble.ts';
import type { Progress } from './control.ts';
import { type SafetyTest, SafetyTests, type Testing, untested } from './safety-tests.ts';

const NOT_ENDED = 'The search has not ended.';
const NO_BARRIER =
  'No guard, transition, assignment or constraint prevents it: it cannot happen without any of them either.';
const TOGETHER = 'They back each other up, so the test fails only on a system that lacks them all.';

/** A barrier with its tests. One without safeguards stands for those that are not known. */
interface Finding extends Testing {
  safeguards: Safeguard[];
}

interface Study {
  hazard: Goal;
  findings: Finding[];
  /** Why there may be further barriers. */
  limit?: string;
}

/** Adds a goal for each barrier to a hazard that cannot happen, with its safety tests. What it has so far can be read at any time. */
export class HazardCoverage {
  private readonly model: Model;
  private readonly declared: GenerateResult;
  private readonly studies: Study[];
  private current?: Study;
  private isTimedOut = false;

  constructor(model: Model, declared: GenerateResult, hazards: readonly string[]) {
    this.model = model;
    this.declared = declared;
    this.studies = declared.suite.goals
      .filter((goal) => hasSafetyTests(goal) && hazards.includes(goal.name))
      .map(({ name }) => ({
        hazard: model.goals.find((goal) => goal.name === name)!,
        findings: [],
        limit: NOT_ENDED,
      }));
  }

  get progress(): Omit<Progress, 'depth'> {
    const { current, studies } = this;
    const goal = current && `the barriers to ${current.hazard.name}`;
    return {
      goal,
      answered: studies.filter(({ limit }) => limit !== NOT_ENDED).length,
      total: studies.length,
    };
  }

  run({ abstract = false }: Presentation, monitor: Monitor): void {
    for (const study of this.studies) {
      this.current = study;
      const limit = lastLimitMetBy(() => {
        const search = new BarrierSearch(this.model, study.hazard, monitor);
        const tests = new SafetyTests(search.model, new Refined(this.model), abstract, monitor);
        for (const barrier of search.barriers()) {
          const finding: Finding = { safeguards: barrier.safeguards, ...untested('undecided', NOT_ENDED) };
          study.findings.push(finding);
          const met = anyLimitMetBy(() => Object.assign(finding, tests.for(barrier)));
          if (met) finding.notes = [met.message];
          if (met?.limit === 'time') throw met;
        }
        study.limit = search.limit;
      });
      if (limit) study.limit = limit.message;
      this.isTimedOut ||= limit?.limit === 'time';
    }
  }

  /** Each hazard is followed by its barriers. */
  result(): GenerateResult {
    const { declared } = this;
    const result: GenerateResult = {
      ...declared,
      suite: { ...declared.suite, goals: [], tests: [...declared.suite.tests] },
      places: [],
      traces: [...declared.traces],
      witnesses: [...declared.witnesses],
      warnings: [...declared.warnings],
      isTimedOut: declared.isTimedOut || this.isTimedOut,
    };
    const taken = new Set(declared.suite.goals.map(({ name }) => name));
    const shared = new Map<string, Test[]>();
    declared.suite.goals.forEach((goal, i) => {
      result.suite.goals.push(goal);
      result.places.push(declared.places[i]);
      const study = this.studies.find(({ hazard }) => hazard.name === goal.name);
      for (const finding of study ? findingsOf(study) : []) {
        const barrier = goalFor(study!.hazard, finding, taken);
        const causes = finding.safeguards.flatMap(placesOf);
        result.suite.goals.push(barrier);
        result.places.push({ span: causes[0]?.span ?? study!.hazard.span, causes });
        this.addTests(result, barrier.name, finding.tests, shared);
      }
    });
    return result;
  }

  /** Barriers whose tests are the same share them. */
  private addTests(
    result: GenerateResult,
    goal: string,
    made: SafetyTest[],
    shared: Map<string, Test[]>,
  ): void {
    const keyOf = (tests: SafetyTest[]): string => JSON.stringify(tests.map(({ body }) => body));
    const key = keyOf(made);
    if (shared.has(key)) return shared.get(key)!.forEach(({ covers }) => covers.push(goal));
    const distinct = made.filter(
      (test, i) => made.findIndex((other) => keyOf([other]) === keyOf([test])) === i,
    );
    const tests = distinct.map(({ body, branch }, i): Test => {
      const name = distinct.length > 1 ? `${goal} #${i + 1}` : goal;
      return { name, covers: [goal], branch, ...body };
    });
    shared.set(key, tests);
    result.suite.tests.push(...tests);
    for (const { trace, obstacle } of distinct) {
      result.traces.push(withOwnRules(this.model, trace));
      result.witnesses.push(undefined);
      if (
        typeof obstacle === 'object' &&
        !result.warnings.some(({ message }) => message === obstacle.message)
      ) {
        result.warnings.push(obstacle);
      }
    }
  }
}

function findingsOf({ findings, limit }: Study): Finding[] {
  if (limit) return [...findings, { safeguards: [], ...untested('undecided', limit) }];
  return findings.length > 0 ? findings : [{ safeguards: [], ...untested('unreachable', NO_BARRIER) }];
}

function placesOf(safeguard: Safeguard): Cause[] {
  const { superior } = safeguard;
  return [...(superior ? [{ text: superior.name, span: superior.span }] : []), causeOf(safeguard)];
}

/** Its name is added to those that are `taken`. */
function goalFor(hazard: Goal, finding: Finding, taken: Set<string>): BarrierGoal {
  const { safeguards, status, certainty, betterNotExcluded, asserts, notes } = finding;
  const unknown = `${hazard.name}: ${status === 'undecided' ? 'further barriers' : 'no barrier'}`;
  const plain = safeguards.length > 0 ? nameOfBarrier(hazard.name, safeguards) : unknown;
  let name = plain;
  for (let number = 2; taken.has(name); number++) name = `${plain} (${number})`;
  taken.add(name);
  const requirements = new Set(
    [hazard, ...safeguards.flatMap(({ rule }) => rule ?? [])].flatMap((each) => each.requirements),
  );
  const remarks = safeguards.length > 1 && status === 'covered' ? [TOGETHER, ...notes] : notes;
  return {
    name,
    kind: 'coverage',
    status,
    certainty,
    reason: remarks.join(' ') || undefined,
    betterNotExcluded,
    requirements: requirements.size > 0 ? [...requirements] : undefined,
    barrier: {
      hazard: hazard.name,
      safeguards: safeguards.map(({ kind, text, span }) => ({ kind, text, line: span.line })),
      asserts,
    },
  };
}
