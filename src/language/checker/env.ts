import type { Write } from '../../model/model.ts';
import type { Problem } from '../problem.ts';
import { problem } from '../problem.ts';
import type { Node } from '../syntax/tree.ts';
import type { Context } from './context.ts';
import type { Scope } from './scope.ts';
import { describeKind, type Typed, typeOf } from './typed.ts';

/** Where an expression stands. */
export interface Env {
  context: Context;
  scope: Scope;
  /** Present in the effect of a step, where primes are allowed; it collects what they write. */
  writes?: Write[];
  /** Present in a goal, where a prime only reads; it collects the primes. */
  primes?: Node[];
  /** Present in a step of a kept test that makes a call: its action. */
  called?: number;
  /** The sides of the comparison that is being checked. Only these may name a state that holds others. */
  sides?: readonly Node[];
}

export function mismatch({ context }: Env, node: Node, found: Typed, wanted: string): Problem {
  const message = `${context.quote(node)} is ${describeKind(typeOf(found))}, but ${wanted} is needed here.`;
  return problem('type', node.span, message);
}
