import { FALSE } from '../../../solvers/logic.ts';
import type { TestStep } from '../../answer.ts';
import { stepsExpecting, waitsForAnInstant } from './branches.ts';
import type { Contest, Option, Outcome } from './contest.ts';
import { type Event, sightedIn } from './events.ts';
import type { Exploration, Way } from './exploration.ts';
import { outcomesOfModel } from './plans.ts';
import { Rehearsal } from './rehearsal.ts';

const MOST_REHEARSED = 32;

/** A way to an option that has outcomes which only one of the two allows. */
export interface Chance {
  way: Way;
  option: Option;
  /** A test ends where the system leaves its way, so each chance of that is one observation. */
  share: number;
}

/** The shortest first, and then those with the highest share. */
export function chancesIn(contest: Contest, { ways }: Exploration): Chance[] {
  const chances = [...ways].flatMap(([position, way]) =>
    contest.optionsAt(position).flatMap((option): Chance[] => {
      const telling = option.outcomes.filter((outcome) => isTelling(contest, way, option, outcome));
      const share = telling.length / (way.strays + option.outcomes.length);
      return share > 0 ? [{ way, option, share }] : [];
    }),
  );
  const movesOf = ({ way, option }: Chance): number => way.moves + Number(option.move !== undefined);
  return chances.sort(
    (a, b) => movesOf(a) - movesOf(b) || a.way.outcomes.length - b.way.outcomes.length || b.share - a.share,
  );
}

/** The first chance that a running test can take, or else the first. It has a branch for each last outcome. */
export function bestOf(contest: Contest, chances: readonly Chance[]): { share: number; tests: TestStep[][] } {
  const testsOf = ({ way, option }: Chance): TestStep[][] =>
    outcomesOfModel(option).map((last) => stepsExpecting(contest, [...way.outcomes, last]));
  const shows = (steps: TestStep[]): boolean => {
    const { canFail, canPass } = new Rehearsal(contest, steps);
    return canFail || (!canPass && !waitsForAnInstant(contest.model, steps));
  };
  const best = chances.slice(0, MOST_REHEARSED).find((chance) => testsOf(chance).some(shows)) ?? chances[0];
  return { share: best.share, tests: testsOf(best) };
}

/** That the environment or a ramp has had time to move in only one of the two says nothing about them. */
function isTelling(contest: Contest, way: Way, option: Option, { event, position }: Outcome): boolean {
  if (event.kind === 'look' || event.move !== option.move) return false;
  if (position.model !== FALSE && position.rival !== FALSE) return false;
  if (event.move || !event.sight) return true;
  const { timeline } = contest.model.model;
  const roles = sightedIn(timeline).map((id) => timeline.source.variables[id].role);
  const outsideOf = ({ sight }: Event): string | undefined =>
    sight?.filter((_, i) => roles[i] !== 'output').join();
  const other = position.model === FALSE ? 'model' : 'rival';
  const comparable = option.outcomes.filter((each) => each.position[other] !== FALSE);
  return [way.outcomes.at(-1)!, ...comparable].some((each) => outsideOf(each.event) === outsideOf(event));
}
