import type { Cause } from '../../model/diagnostic.ts';
import type { Call, KeptTest } from '../../model/model.ts';
import { causeOf, describeCall } from '../../model/queries.ts';
import { quoted } from '../../model/wording.ts';
import { type Answer, unreachable } from '../answer.ts';
import { explainNoStart } from '../goals/impossible.ts';
import { NO_CLAUSES, type Stage, stagesOfKept } from '../goals/task.ts';
import { Board } from './board.ts';

/** A kept test as an answer, or where it parts from the model. A wait that passes deadlines becomes several steps. */
export function followKeptTest(board: Board, kept: KeptTest): Answer {
  const { arena, space, game } = board;
  const { logic } = space;
  const { source, happenings } = game.timeline;
  arena.forgetLastTask();
  if (logic.isEmpty(space.initial)) return explainNoStart(space.encoding, arena.monitor.poll);
  const settings = stagesOfKept({ model: source, kept });
  // This has safe points, so it comes before any set that is not held.
  for (const { required, assumed } of settings) {
    [required, assumed].forEach((clauses) => arena.where(clauses));
  }

  const stages: Stage[] = [];
  let states = space.initial;
  const add = (call: Call): void =>
    void stages.push({ call, inputs: [], assumed: NO_CLAUSES, required: NO_CLAUSES });
  const make = (call: Call): boolean => {
    add(call);
    states = board.after(states, call);
    return !logic.isEmpty(states);
  };

  for (const [i, { call, wait, span }] of kept.steps.entries()) {
    const { inputs, assumed, required } = settings[i];
    const place = { text: i === 0 ? 'the start' : `step ${i}`, span };
    const mismatch = (detail: string, causes: Cause[] = [place]): Answer =>
      unreachable({ text: `The test parts from the model at ${place.text}: ${detail}.`, causes });
    if (call && !make(call)) return mismatch(`${quoted(describeCall(source, call))} is not permitted there`);
    for (const part of board.waiting(states, wait ?? 0)) {
      add(part.call);
      states = part.states;
    }
    if (i > 0 && happenings.environment !== undefined && !logic.intersects(states, arena.where(assumed))) {
      make({ action: happenings.environment, args: [] });
    }
    const isSet = i > 0 && inputs.every((code, k) => code === settings[i - 1].inputs[k]);
    if (!isSet && !make({ action: i === 0 ? game.start.action : happenings.change!, args: inputs })) {
      return mismatch('the model rules those inputs out');
    }
    for (const clause of required) {
      states = logic.and(states, arena.whereClause(clause));
      if (logic.isEmpty(states)) {
        return mismatch(`the model does not allow ${quoted(clause.text)}`, [causeOf(clause)]);
      }
    }
    const last = stages.pop()!;
    stages.push({ ...last, required: [...last.required, ...required] });
  }
  return board.follow(stages);
}
