import type { Span } from '../../model/diagnostic.ts';
import { type Expr, share } from '../../model/expr.ts';
import { connection, constantIn } from './build.ts';

/** Where an expression has no value. NuSMV refuses a model in which any values of its variables lead to that. */
export interface Fault {
  when: Expr;
  /** A fault that is passed on has parts, and one of them holds where it does. */
  parts?: Fault[];
  site?: { span: Span; message: string };
}

export function faultAt(span: Span, message: string, when: Expr): Fault | undefined {
  return constantIn(when) === 0 ? undefined : { when, site: { span, message } };
}

export function anyFault(all: readonly (Fault | undefined)[]): Fault | undefined {
  const parts = [...new Set(all)].filter((fault) => fault !== undefined);
  return parts.length < 2
    ? parts[0]
    : {
        when: share(
          connection(
            'or',
            parts.map(({ when }) => when),
          ),
        ),
        parts,
      };
}

export function faultUnder(condition: Expr, fault: Fault | undefined): Fault | undefined {
  if (!fault || constantIn(condition) === 0) return undefined;
  return { when: share(connection('and', [condition, fault.when])), parts: [fault] };
}

/** For each position, whether all the conditions before it hold. */
export function prefixesOf(conditions: readonly Expr[]): Expr[] {
  const prefixes = [connection('and', [])];
  for (const condition of conditions) prefixes.push(share(connection('and', [prefixes.at(-1)!, condition])));
  return prefixes;
}

export function siteOf(fault: Fault, holds: (expr: Expr) => boolean): Fault {
  let found = fault;
  while (found.parts) found = found.parts.find(({ when }) => holds(when))!;
  return found;
}
