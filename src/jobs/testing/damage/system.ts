import { interpret } from '../../../suites/run/interpreter.ts';

/** Plays a script on a system that gives whatever `answer` does, and takes no time to wait. */
export function playedOn(bench, script, answer) {
  const dialogue = interpret(script, bench.contract.slots);
  let turn = dialogue.next();
  while (!turn.done) turn = dialogue.next(answer(turn.value));
  return turn.value;
}
