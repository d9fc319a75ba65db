import { lower } from '../encoding/lower.ts';
import type { Monitor } from '../engines/answer.ts';
import type { Effort } from '../engines/faults/teller.ts';
import type { Telling } from '../engines/faults/telling.ts';
import { MutantTeller } from '../engines/mutation/mutant-teller.ts';
import { type Catch, CATCHES, Scorer } from '../engines/mutation/scorer.ts';
import type { Script } from '../engines/mutation/script.ts';
import { freshName } from '../formats/conversion.ts';
import type { Mutant } from '../model/faults.ts';
import { groupBy } from '../model/group-by.ts';
import type { Model } from '../model/model.ts';
import { anyLimitMetBy, limitMetBy, type Poll } from '../solvers/limit.ts';
import { Misfit, ScriptReader } from '../suites/as-script.ts';
import type { MisfitTest } from '../suites/mutation.ts';
import { Refined } from '../suites/refined.ts';
import { familyOf, type Suite, type Test } from '../suites/suite.ts';
import type { Clock } from './control.ts';
import { testsOfBranches } from './fault-suite.ts';

/** The most that some tests do to a mutant. */
export interface Best {
  catch: Catch;
  script?: Script;
  /** What kept one of the tests from being run to its end. */
  limit?: string;
}

/** A test that was made for a mutant. */
export interface Addition extends Script {
  tests: Test[];
  telling: Telling;
  mutant: Mutant;
}

/** What is known of a mutant so far. */
export interface Case {
  mutant: Mutant;
  /** Under the suite. */
  scored?: Best;
  /** Under the tests that were made, where those do more. */
  improved?: Best;
  /** Of the search for a test, if it needed one. */
  telling?: Telling;
  /** What ended the latest search. */
  limit?: string;
}

/** Of the time that is left. */
const SHARES: Record<Effort, number> = { quick: 1 / 10, thorough: 1 / 2 };

/** Scores a suite, and then finds out of each mutant that is not caught whether any test could catch it. */
export class MutationStudy {
  readonly cases: Case[];
  readonly misfits: MisfitTest[] = [];
  readonly additions: Addition[] = [];
  /** The case in hand. */
  current?: Case;
  private readonly model: Model;
  private readonly lowered: Model;
  private readonly monitor: Monitor;
  private readonly refined: Refined;
  private readonly reader: ScriptReader;
  private readonly scorer: Scorer;
  private readonly names = new Set<string>();
  private readonly clock: Clock;
  private poll: Poll;
  private teller?: MutantTeller;

  constructor(model: Model, mutants: readonly Mutant[], clock: Clock) {
    this.model = model;
    this.lowered = lower(model);
    this.clock = this.poll = clock;
    this.monitor = { poll: () => this.poll(), reachDepth: () => {} };
    this.refined = new Refined(model);
    this.reader = new ScriptReader(this.refined.system);
    this.scorer = new Scorer(model, this.monitor);
    this.cases = mutants.map((mutant) => ({ mutant }));
  }

  score({ goals, tests }: Suite): void {
    [...goals, ...tests].forEach(({ name }) => this.names.add(name));
    const families = groupBy(tests, (test) => (test.branch === undefined ? test : familyOf(test)));
    const scripts = families.flatMap((family) => {
      const script = this.scriptOf(family);
      if ('reason' in script) this.misfits.push(script);
      return 'reason' in script ? [] : [script];
    });
    for (const each of this.cases) {
      this.current = each;
      each.scored = this.bestOf(scripts, each.mutant);
    }
  }

  /** Every mutant gets the quick search before any gets the thorough one, and only a part of the time, so that a hard one starves no other. */
  examine(): void {
    for (const effort of ['quick', 'thorough'] as const) {
      for (const each of this.cases) {
        const { scored, improved, telling } = each;
        const isAnswered = telling?.isFlawed ?? (telling?.discrimination && !telling.betterNotExcluded);
        if ((improved ?? scored)!.catch !== 'catches' && !isAnswered) {
          this.poll = this.clock.share(SHARES[effort]);
          each.limit = anyLimitMetBy(() => this.examineOne(each, effort))?.message;
          this.poll = this.clock;
          this.poll();
        }
      }
    }
  }

  private examineOne(examined: Case, effort: Effort): void {
    this.current = examined;
    const { mutant } = examined;
    const improves = (best: Best): boolean => {
      const isBetter = rankOf(best) > rankOf(examined.improved ?? examined.scored!);
      if (isBetter) examined.improved = best;
      return isBetter;
    };
    // The latest tests are for its neighbours in the text, and so the likeliest to catch it.
    improves(this.bestOf(this.additions.toReversed(), mutant));
    if (examined.improved?.catch === 'catches') return;

    const telling = (this.teller ??= new MutantTeller(this.model, this.monitor)).tell(mutant, effort);
    if (!telling.discrimination && examined.telling?.discrimination) return;
    const addition = telling.branches.length > 0 ? this.additionOf(mutant, telling) : undefined;
    // The test counts for what it does as it is exported, which may be less than the search saw.
    if (addition && improves(this.bestOf([addition], mutant))) {
      this.additions.push(addition);
      this.names.add(addition.name);
    }
    examined.telling = telling;
  }

  private additionOf(mutant: Mutant, telling: Telling): Addition | undefined {
    const name = freshName(mutant.name, this.names);
    const material = { task: { model: this.lowered }, refined: this.refined, wantsAbstract: false };
    const { tests } = testsOfBranches(material, telling.branches, [name], name);
    const script = this.scriptOf(tests);
    return 'reason' in script ? undefined : { ...script, tests, telling, mutant };
  }

  private scriptOf(family: readonly Test[]): Script | MisfitTest {
    const [first] = family;
    const script: Script = { name: first.branch === undefined ? first.name : familyOf(first), branches: [] };
    for (const test of family) {
      try {
        script.branches.push(this.reader.stepsOf(test));
      } catch (error) {
        if (!(error instanceof Misfit)) throw error;
        return { test: test.name, step: error.step, reason: error.message };
      }
    }
    let misfit: MisfitTest | undefined;
    const limit = limitMetBy(() => {
      const objection = this.scorer.objectionTo(script);
      misfit = objection && {
        test: family[objection.branch].name,
        step: objection.step,
        reason: objection.reason,
      };
    });
    return limit ? { test: script.name, step: 0, reason: limit.message } : (misfit ?? script);
  }

  private bestOf(scripts: readonly Script[], mutant: Mutant): Best {
    const trial = this.scorer.trialsOf(mutant);
    const best: Best = { catch: 'misses' };
    for (const script of scripts) {
      const limit = limitMetBy(() => {
        const found = { catch: trial(script), script };
        if (rankOf(found) > rankOf(best)) Object.assign(best, found);
      });
      if (best.catch === 'catches') return { ...best, limit: undefined };
      best.limit ??= limit?.message;
    }
    return best;
  }
}

function rankOf(best: Best): number {
  return CATCHES.indexOf(best.catch);
}
