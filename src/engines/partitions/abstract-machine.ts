import type { Relation } from '../../encoding/state-space.ts';
import { allOf, type Expr } from '../../model/expr.ts';
import { conjunction } from '../../model/queries.ts';
import { LimitReached } from '../../solvers/limit.ts';
import { not, type Predicate, TRUE, type Variables } from '../../solvers/logic.ts';
import type { Arena } from '../goals/arena.ts';
import { conditionFor } from '../goals/cases.ts';
import { comparisonsIn } from '../goals/hints.ts';
import type { Partition } from './partitions.ts';

/** Each of its states stands for all those in which the same cases can occur. */
export interface AbstractMachine {
  /** A condition is absent where it would be too long to read. */
  states: { condition?: Expr; isInitial: boolean }[];
  /** `partition` is a position in the list that the machine was made from. */
  steps: { from: number; to: number; partition: number }[];
  /** Whether some run takes each step. Otherwise a step may need a state that is never reached. */
  isExact: boolean;
}

const MOST_STATES = 60;
const MOST_CASES_IN_A_STATE = 8;
const EFFORT_TO_REACH = 10e6;

interface Case {
  partition: number;
  relation: Relation;
  /** The stored values with which it can occur. */
  domain: Predicate;
  args: Variables;
}

export function abstractMachine(arena: Arena, partitions: readonly Partition[]): AbstractMachine {
  const { space } = arena;
  const { logic, sets, encoding } = space;
  const { model } = encoding;
  const everywhere = sets.hold(space.storedPart(space.states));
  const cases = partitions.flatMap((each, i) =>
    each.kind === 'case' ? caseOf(arena, each, i, everywhere) : [],
  );
  const reachable = sets.attempt(encoding.integers ? EFFORT_TO_REACH / 10 : EFFORT_TO_REACH, () =>
    arena.layers(TRUE).complete(),
  );

  const classes: Predicate[] = [];
  /** The positions of the classes that the stored values fall into. New ones are added. */
  function classesIn(stored: Predicate): number[] {
    for (
      let rest = sets.minus(stored, sets.union(classes));
      !logic.isEmpty(rest);
      rest = sets.minus(rest, classes.at(-1)!)
    ) {
      if (classes.length === MOST_STATES) {
        throw new LimitReached('length', `It would have more than ${MOST_STATES} states.`);
      }
      const fields = encoding.fieldsOf('stored');
      const member = sets.having(fields, sets.choose(rest, fields));
      const sides = cases.map(({ domain }) => (logic.intersects(member, domain) ? domain : not(domain)));
      classes.push(sets.hold(logic.compact(sides.reduce((all, side) => logic.and(all, side), everywhere))));
    }
    return [...classes.keys()].filter((i) => logic.intersects(classes[i], stored));
  }

  const initial = classesIn(space.storedPart(space.initial));
  const steps: AbstractMachine['steps'] = [];
  for (const [from, members] of classes.entries()) {
    const sources = logic.and(members, reachable ?? space.states);
    for (const { partition, relation, domain, args } of cases) {
      if (!logic.intersects(members, domain)) continue;
      const results = logic.and(logic.exists(space.after(relation, sources), args), everywhere);
      steps.push(...classesIn(results).map((to) => ({ from, to, partition })));
    }
  }

  const hints = comparisonsIn([
    ...model.rules.map(({ guards }) => conjunction(guards)),
    ...partitions.flatMap(({ kind, conditions }) => (kind === 'case' ? conditions : [])),
  ]);
  const wording = { care: everywhere, hints, mostCases: MOST_CASES_IN_A_STATE };
  const states = classes.map((members, i) => ({
    condition: conditionFor(sets, members, wording),
    isInitial: initial.includes(i),
  }));
  return { states, steps, isExact: reachable !== undefined };
}

function caseOf(
  { space }: Arena,
  { rule: position, conditions }: Partition,
  partition: number,
  everywhere: Predicate,
): Case {
  const { logic, sets, encoding } = space;
  const rule = encoding.model.rules[position];
  const { pairs, frame, args } = space.calls[rule.action!];
  const fits = sets.of(
    encoding.holds(allOf([conjunction([...rule.guards, ...rule.effects]), ...conditions]), rule.action),
  );
  const relation = { pairs: sets.hold(logic.and(pairs, fits)), frame };
  const origins = logic.and(logic.exists(space.before(relation, everywhere), args), space.states);
  return { partition, relation, args, domain: sets.hold(space.storedPart(origins)) };
}
