import type { Field } from '../../../encoding/field.ts';
import { FALSE, type Predicate } from '../../../solvers/logic.ts';
import { type Move, START } from './events.ts';
import type { Subject } from './subject.ts';

/** For each call, and for the inputs. */
export const MOST_ARGUMENTS = 256;

export interface Moves {
  moves: Move[];
  isPartial: boolean;
}

/** The first inputs that the model can start with in these states, those nearest to their defaults first. */
export function startsIn(subject: Subject, states: Predicate): Moves {
  const { dynamics, model } = subject;
  const usual = dynamics.inputs.map((id) => model.variables[id].default ?? 0);
  return listed(subject, START, states, dynamics.fieldsOf(dynamics.inputs), usual);
}

/** The jumps that the model permits in every one of these states, those that change least first. */
export function jumpsIn(subject: Subject, states: Predicate): Moves {
  const { dynamics, logic, sets, model } = subject;
  const { space } = dynamics;
  const state = sets.choose(states, space.encoding.layout.current);
  const lists = dynamics.jumps.map(({ action, parameters }) => {
    const permits = subject.permits(action);
    const refused = logic.exists(sets.minus(states, permits), space.everyVariable);
    const permitted = sets.minus(logic.andExists(states, permits, space.everyVariable), refused);
    const usual = model.actions[action].parameters.map(({ beside }) =>
      beside === undefined ? 0 : state[beside],
    );
    return listed(subject, action, permitted, parameters, usual);
  });
  return { moves: lists.flatMap(({ moves }) => moves), isPartial: lists.some(({ isPartial }) => isPartial) };
}

function listed({ sets }: Subject, action: number, set: Predicate, fields: Field[], usual: number[]): Moves {
  const favourites = usual.map((code, i) => (fields[i].min <= code && code <= fields[i].max ? [code] : []));
  const moves: Move[] = [];
  let rest = set;
  while (rest !== FALSE && moves.length < MOST_ARGUMENTS) {
    const args = sets.choose(rest, fields, favourites);
    moves.push({ action, args });
    rest = sets.minus(rest, sets.having(fields, args));
  }
  const changes = ({ args }: Move): number => args.filter((code, i) => code !== usual[i]).length;
  return { moves: moves.sort((a, b) => changes(a) - changes(b)), isPartial: rest !== FALSE };
}
