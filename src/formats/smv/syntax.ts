import type { Span } from '../../model/diagnostic.ts';
import type { Bounds } from '../../model/types.ts';

/**
 * `op` is an operator, a function or a keyword as it is written, or one of: `name`, `number` and `word`, which have a
 * text; `member` (with a text), `index` and `slice`; `negate`; `set` and `array`. `case` has conditions and results in turn.
 */
export interface Node {
  op: string;
  operands: Node[];
  text?: string;
  bounds?: Bounds;
  /** It has a temporal operator within it. */
  isTemporal: boolean;
  span: Span;
}

export type TypeNode = { span: Span } & (
  | { kind: 'boolean' }
  | { kind: 'range'; low: Node; high: Node }
  | { kind: 'word'; width: Node; isSigned: boolean }
  | { kind: 'enum'; members: (string | number)[] }
  | { kind: 'array'; low: Node; high: Node; element: TypeNode }
  | { kind: 'instance'; module: string; args: Node[]; isProcess: boolean }
);

export type Section = 'VAR' | 'IVAR' | 'FROZENVAR';
export type Phase = 'init' | 'next' | 'always';
export type Logic = 'invariant' | 'ctl' | 'ltl' | 'compute' | 'psl';

export type Item = { span: Span } & (
  | { kind: 'variable'; section: Section; target: Node; type: TypeNode }
  | { kind: 'define'; target: Node; value: Node }
  | { kind: 'constants'; names: string[] }
  | { kind: 'assign'; phase: Phase; target: Node; value: Node }
  | { kind: 'constraint'; phase: Phase; condition: Node }
  | { kind: 'fairness'; conditions: Node[] }
  | { kind: 'property'; logic: Logic; name?: string; formula?: Node; context?: Node }
  | { kind: 'isa'; module: string }
);

export interface Module {
  name: string;
  parameters: string[];
  items: Item[];
  span: Span;
}
