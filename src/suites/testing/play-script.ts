import { everyStatement } from '../export/statements.ts';
import { interpret } from '../run/interpreter.ts';
import { verdictOf } from '../run/outcome.ts';

/** Runs an exported script on a simulated system, which answers at once. */
export function play(script, system) {
  function answer({ kind, initial, seconds, method, args }) {
    if (kind === 'setup') return Object.entries(initial).forEach((input) => system.set(...input));
    return kind === 'wait' ? system.wait(seconds) : system[method.kind](method.subject, ...args);
  }
  const variables = everyStatement(script.statements).flatMap((each) => each.variable ?? each.results ?? []);
  const dialogue = interpret(script, new Map(variables.map((variable) => [variable.name, variable])));
  let turn = dialogue.next();
  while (!turn.done) turn = dialogue.next(answer(turn.value));
  return verdictOf(turn.value);
}
