import { allOf, ALWAYS, constant, equality, type Expr, variable } from '../../model/expr.ts';
import { quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import type { Node } from '../syntax/tree.ts';
import type { Env } from './env.ts';
import { quantity, scalar, type Typed, withLeaves } from './typed.ts';

/** The value of a variable or an array element after the step. In an effect, that writes it. */
export function primed({ context, writes, primes }: Env, node: Node, value: Typed): Typed {
  const reject = (message: string): never => {
    throw problem('not-writable', node.span, message);
  };
  const notAVariable = (): never =>
    reject(
      `${context.quote(node)} is not a variable, so ${writes ? 'a step cannot write it' : 'it takes no prime'}.`,
    );
  if (!writes && !primes) reject('A prime means “after the step”, so it belongs in an ‘ensures’ or a goal.');
  if (primes && context.timing !== 'clocked') {
    reject('In real time, a goal cannot have a prime. Say what comes first with ‘via’.');
  }
  primes?.push(node);

  function write(id: number, when: Expr, isOwnResult = false): void {
    const { base, role, result } = context.variables[id];
    if (role === 'bookkeeping') notAVariable();
    if (!writes) return;
    if (role === 'input') reject(`${quoted(base)} is an input: only the tester sets it.`);
    if (role === 'uncontrolled') reject(`${quoted(base)} is uncontrolled: a step cannot set it.`);
    if (result && !isOwnResult) reject(`${quoted(base)} is a result: only its own call gives it.`);
    if (context.frozen.has(id)) reject(`${quoted(base)} is frozen: it never changes.`);
    writes.push({ variable: id, when });
  }

  function after(expr: Expr, when: Expr): Expr {
    if (expr.kind === 'shared') return after(expr.value, when);
    if (expr.kind === 'select') {
      const isChosen = (i: number): Expr => allOf([when, equality(expr.index, constant(i))]);
      return { ...expr, options: expr.options.map((option, i) => after(option, isChosen(i))) };
    }
    // Inside its operation, a result is the value afterwards with or without a prime.
    if (expr.kind !== 'variable' || (expr.next && !context.variables[expr.id].result)) return notAVariable();
    write(expr.id, when, expr.next);
    return variable(expr.id, true);
  }

  return withLeaves(value, (part) => {
    if (part.kind === 'scalar') return scalar(part.type, after(part.expr, ALWAYS));
    if (part.term.kind !== 'quantity' || part.term.next) return notAVariable();
    write(part.term.id, ALWAYS);
    return quantity({ ...part.term, next: true }, part.type);
  });
}
