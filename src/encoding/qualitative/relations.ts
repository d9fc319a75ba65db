import { allOf, ALWAYS, type Comparison, type Expr, negation } from '../../model/expr.ts';
import type { Clause } from '../../model/model.ts';
import { byEffect, causeOfGroup, type Law, totalOf } from './laws.ts';
import { all, clause, implies } from './logic.ts';
import { mayAgree, mayBe, sum, times } from './signs.ts';
import { differenceOf, type Terms, tuplesOf } from './terms.ts';
import type { Translator } from './translator.ts';

/** What the laws say of magnitudes, and of directions. The latter must hold all through an interval. */
export interface StateClauses {
  magnitudes: Clause[];
  directions: Clause[];
}

interface Meaning {
  magnitudes: Expr;
  directions: Expr;
}

/** Influences must have been turned into equations. */
export function clausesOfLaws(translator: Translator, laws: readonly Law[]): StateClauses {
  const clauses: StateClauses = { magnitudes: [], directions: [] };
  const proportionalities = new Map(byEffect(laws, 'P').map((group) => [group[0], group]));
  for (const law of laws) {
    const group = proportionalities.get(law);
    if (!group && law.node.op.startsWith('P')) continue;
    const { text, span } = group ? causeOfGroup(group) : law;
    const { magnitudes, directions } = group
      ? meaningOfProportionalities(translator, group)
      : underConditions(translator, law);
    clauses.magnitudes.push(clause(magnitudes, text, span));
    clauses.directions.push(clause(directions, text, span));
  }
  return clauses;
}

function underConditions(translator: Translator, law: Law): Meaning {
  const { magnitudes, directions } = meaningOf(translator.terms, law);
  const condition = law.conditions.length > 0 ? allOf(law.conditions) : ALWAYS;
  const isActive = translator.condition(condition);
  // `steady` is about the direction itself. Any other law gives a slope, which has two sides at an edge.
  const hasOneSlope = law.node.operands.length === 1 ? ALWAYS : negation(translator.isOnEdge(condition));
  const exactValues = landmarkCases(law).map((each) => underConditions(translator, each).magnitudes);
  return {
    magnitudes: all(implies(isActive, magnitudes), ...exactValues),
    directions: implies(all(isActive, hasOneSlope), directions),
  };
}

/** A choice has only a sign. So each case of `x == (c ? FULL : 0)` that may give a landmark is also a law by itself. */
function landmarkCases(law: Law): Law[] {
  const { node, conditions } = law;
  const subject = node.operands.find(({ kind }) => kind === 'quantity');
  const choice = node.operands.find((term) => term.kind === 'either');
  if (node.op !== '==' || !subject || !choice) return [];
  return choice.operands
    .map((value, i) => ({
      ...law,
      node: { ...node, operands: [subject, value] },
      conditions: [...conditions, i === 0 ? choice.condition : negation(choice.condition)],
    }))
    .filter((each) => ['landmark', 'either'].includes(each.node.operands[1].kind));
}

function meaningOf(terms: Terms, { node }: Law): Meaning {
  const [cause, effect] = node.operands;
  switch (node.op) {
    case 'constant':
    case 'steady':
      return { magnitudes: ALWAYS, directions: terms.direction(cause).zero };
    case 'M+':
    case 'M-': {
      const factor = node.op === 'M+' ? 1 : -1;
      const correspondences = tuplesOf(node).map((tuple) =>
        mayAgree(times(factor, terms.deviation(cause, tuple)), terms.deviation(effect, tuple)),
      );
      return {
        magnitudes: all(...correspondences),
        directions: mayAgree(times(factor, terms.direction(cause)), terms.direction(effect)),
      };
    }
    case '==':
      return {
        magnitudes: all(terms.difference(node).zero, terms.infinitiesBalance(node)),
        directions: terms.direction(differenceOf(node)).zero,
      };
    default:
      return { magnitudes: mayBe(terms.difference(node), node.op as Comparison), directions: ALWAYS };
  }
}

/** Corresponding values count where every proportionality gives one for the same value of the effect. */
function meaningOfProportionalities(translator: Translator, group: readonly Law[]): Meaning {
  const { terms } = translator;
  const [, effect] = group[0].node.operands;
  const landmarkOfEffect = (landmarks: string[]): string => landmarks.at(-1)!;
  const correspondences = group[0].node.through.flatMap((landmarks, position) => {
    const positions = group.map(({ node }, i) =>
      i === 0 ? position : node.through.map(landmarkOfEffect).indexOf(landmarkOfEffect(landmarks)),
    );
    if (positions.includes(-1)) return [];
    const causes = group.map(({ node }, i) =>
      times(node.op === 'P+' ? 1 : -1, terms.deviation(node.operands[0], tuplesOf(node)[positions[i]])),
    );
    return [mayAgree(sum(causes), terms.deviation(effect, tuplesOf(group[0].node)[position]))];
  });
  const areAllActive = all(...group.flatMap(({ conditions }) => conditions.map(translator.condition)));
  return {
    magnitudes: implies(areAllActive, all(...correspondences)),
    directions: mayAgree(terms.direction(totalOf(group)), terms.direction(effect)),
  };
}
