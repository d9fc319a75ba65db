import { LIMITS } from '../../language/limits.ts';
import { nearest } from '../../language/problem.ts';
import { asKind, BLANKS, kindOf, type Kinds, kindsOf } from './kinds.ts';
import { cited, type Warn } from './models.ts';
import { type Move, type Program, termsAssigned, withSources } from './moves.ts';
import {
  type Assignments,
  literal,
  reading,
  substitute,
  type Value,
  valueIn,
  type Variable,
  variablesIn,
} from './terms.ts';

/** The variables that guards depend on, and moves that speak only of those and are well typed. */
export interface Data {
  moves: Move[];
  firstValues: Map<Variable, Value>;
  constants: Assignments;
}

export function dataOf(program: Program, mentioned: readonly Variable[], warn: Warn): Data {
  const guards = program.moves.map(({ guard }) => guard);
  const assigned = termsAssigned(program.moves);
  const needed = withSources(guards.flatMap(variablesIn), assigned);
  const given = new Map(assigned);
  for (const [variable, term] of program.opening) {
    given.set(variable, [term, ...(assigned.get(variable) ?? [])]);
  }
  const kinds = kindsOf(given, guards);

  let advised = 0;
  const advice = ({ name }: Variable): string => {
    if (++advised > LIMITS.diagnostics) return '';
    const guess = nearest(
      name,
      Array.from(needed, (other) => other.name),
    );
    return guess ? ` Did you mean ${cited(guess)}?` : '';
  };
  for (const variable of mentioned.filter((each) => given.has(each) && !needed.has(each))) {
    warn(variable.span, `No guard needs ${cited(variable.name)}, so it is left out.${advice(variable)}`);
  }

  const firstValues = new Map<Variable, Value>();
  const constants: Assignments = new Map();
  for (const variable of needed) {
    const known = firstValueOf(variable, program, kinds);
    const first = known ?? BLANKS[kindOf(reading(variable), kinds)];
    if (known === undefined) {
      const message = `${cited(variable.name)} gets no value at the start, so it begins as ${JSON.stringify(first)}.`;
      warn(variable.span, given.has(variable) ? message : message + advice(variable));
    }
    const isConstant = (assigned.get(variable) ?? []).every((term) => valueIn(term) === first);
    if (isConstant) constants.set(variable, literal(first));
    else firstValues.set(variable, first);
  }

  const moves = program.moves.map((move) => {
    if (valueIn(move.guard) === true && move.assignments.size === 0) return move;
    const { span } = move.edge;
    const assignments: Assignments = new Map();
    for (const [variable, term] of move.assignments) {
      if (firstValues.has(variable)) {
        assignments.set(variable, asKind(term, kinds.get(variable)!, kinds, span));
      }
    }
    return { ...move, guard: asKind(move.guard, 'boolean', kinds, span), assignments };
  });
  return { moves, firstValues, constants };
}

/** What the start edge assigns will do as well, since nothing can be read before it. */
function firstValueOf(variable: Variable, { opening, first }: Program, kinds: Kinds): Value | undefined {
  const byStartEdge = first?.assignments.get(variable);
  const term = opening.get(variable) ?? (byStartEdge && substitute(byStartEdge, opening));
  return term && valueIn(asKind(term, kinds.get(variable)!, kinds, variable.span));
}
