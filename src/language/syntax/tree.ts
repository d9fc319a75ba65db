import type { Diagnostic, Span } from '../../model/diagnostic.ts';
import type { Relation } from '../../model/expr.ts';
import type { Token } from './lexer.ts';

export interface Node {
  span: Span;
}

export interface Name extends Node {
  text: string;
}

/** Names joined by dots; never empty. */
export type Path = Name[];

export type Quantifier = 'all' | 'some' | 'count' | 'sum';

export type Expression = Node &
  (
    | { kind: 'number'; value: number }
    | { kind: 'string'; value: string }
    | { kind: 'boolean'; value: boolean }
    | { kind: 'path'; path: Path }
    | { kind: 'index'; array: Expression; index: Expression }
    | { kind: 'prime'; operand: Expression }
    | { kind: 'field'; record: Expression; field: Name }
    | { kind: 'record'; fields: { name: Name; value: Expression }[] }
    | { kind: 'unary'; op: '!' | '-'; operand: Expression }
    | { kind: 'binary'; op: string; left: Expression; right: Expression }
    | { kind: 'logic'; op: '&&' | '||'; operands: Expression[] }
    | { kind: 'conditional'; condition: Expression; ifTrue: Expression; ifFalse: Expression }
    | { kind: 'call'; callee: Name; args: Expression[] }
    | { kind: 'list'; elements: Expression[] }
    | { kind: 'in'; value: Expression; set: SetSyntax }
    | { kind: 'quantifier'; op: Quantifier; bound: Name; set: SetSyntax; body: Expression }
    | { kind: 'table'; columns: Expression[]; rows: Row[] }
    | { kind: 'temporal'; op: string; operands: Expression[] }
  );

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

/** One value, or a range of them. */
export interface Member {
  low: Expression;
  high?: Expression;
}

export type SetSyntax = Node & ({ kind: 'members'; members: Member[] } | { kind: 'named'; path: Path });

export interface Row extends Node {
  /** Null stands for `_`. */
  cells: (Member[] | null)[];
}

export type TypeSyntax = Node &
  (
    | { kind: 'named'; path: Path }
    | { kind: 'enum'; values: Name[] }
    | { kind: 'range'; low: Expression; high: Expression }
    | { kind: 'array'; element: TypeSyntax; lengths: Expression[] }
    | { kind: 'record'; fields: Parameter[] }
    | { kind: 'handle'; count: Expression }
    | { kind: 'quantity'; marks: { name: Name; interval: boolean }[]; saturating: boolean }
  );

export interface Parameter extends Node {
  name: Name;
  type: TypeSyntax;
  /** For a result: the call makes a new handle. */
  isFresh?: boolean;
}

export interface Duration extends Node {
  amount: Expression;
  secondsPerUnit: number;
}

export interface Requirement extends Node {
  condition: Expression;
  /** The results where it fails. Without them, the call is then not permitted. */
  otherwise?: Assignment[];
}

export interface Assignment extends Node {
  target: Expression;
  value: Expression;
}

export interface Tagged extends Node {
  requirements: string[];
}

export interface Effects {
  assignments: Assignment[];
  ensures: Expression[];
}

export interface StateList extends Tagged {
  initial: boolean;
  names: Name[];
  /** Only a list of one state has it. */
  body?: StateBody;
}

/** The transitions between its braces are listed with the machine's. */
export interface StateBody extends Node {
  states: StateList[];
  history?: Node;
  entry: Assignment[];
  exit: Assignment[];
}

export interface Transition extends Tagged, Effects {
  kind: 'transition';
  label?: Path;
  sources: Name[];
  target: Name;
  event?: Path;
  guard?: Expression;
  after?: Duration;
  /** For how long the guard must have held. */
  held?: Duration;
}

export interface TestStep extends Node {
  keyword: 'start' | 'call' | 'next' | 'wait';
  wait?: Duration;
  call?: { action: Path; args: Expression[] };
  given?: Expression;
  set: Assignment[];
  expect?: Expression;
}

export interface RefinementEntry extends Node {
  name: Name;
  value?: Expression;
  seconds?: number;
  /** For `tolerance`, `within` and `every`, which are then the name. */
  setting?: number;
}

export interface Position extends Node {
  path: Path;
  x: number;
  y: number;
}

export type VariableKeyword = 'input' | 'uncontrolled' | 'output' | 'var' | 'frozen var';

export type ConstraintBody = Expression | (Node & { kind: 'relation'; op: Relation; args: Expression[] });

export type Declaration = Tagged &
  (
    | {
        kind: 'variables';
        keyword: VariableKeyword;
        names: Name[];
        type: TypeSyntax;
        default?: Expression;
        pin?: Name;
      }
    | { kind: 'type'; name: Name; type: TypeSyntax }
    | {
        kind: 'definition';
        keyword: 'const' | 'define';
        name: Name;
        parameters?: Parameter[];
        value: Expression;
      }
    | { kind: 'init'; condition: Expression }
    | { kind: 'constraint'; label?: Path; body: ConstraintBody; through: Expression[][] }
    | { kind: 'when'; condition: Expression; body: Declaration[] }
    | ({
        kind: 'operation';
        name: Name;
        parameters: Parameter[];
        results: Parameter[];
        requires: Requirement[];
      } & Effects)
    | { kind: 'event'; name: Name; parameters: Parameter[] }
    | { kind: 'machine'; name: Name; isOrdered: boolean; states: StateList[]; transitions: Transition[] }
    | {
        kind: 'goal';
        keyword: 'goal' | 'hazard';
        name: Name;
        target: Expression;
        assuming?: Expression;
        via: Expression[];
        injecting: Path[];
      }
    | { kind: 'property'; keyword: 'invariant' | 'ltl' | 'ctl' | 'fair'; name?: Name; formula: Expression }
    | { kind: 'fault'; name: Name; body: (Declaration | Transition)[] }
    | { kind: 'refine'; subject: Path; unit?: string; entries: RefinementEntry[] }
    | { kind: 'map'; subject: Path; callee: Path; args: Expression[] }
    | {
        kind: 'test';
        name: Name;
        review?: { verdict: 'accepted' | 'rejected'; goal: Path };
        steps: TestStep[];
      }
    | { kind: 'component'; name: Name; parameters: Name[]; body: Declaration[] }
    | { kind: 'part'; name: Name; component: Name; args: Expression[] }
    | { kind: 'import'; path: string }
    | { kind: 'layout'; positions: Position[] }
  );

export type DeclarationOf<Kind extends Declaration['kind']> = Extract<Declaration, { kind: Kind }>;

/** What a declaration's own parser gives; the caller adds the span and the tags. */
export type Bare<T> = T extends unknown ? Omit<T, keyof Tagged> : never;

export interface SourceFile {
  path: string;
  text: string;
}

export interface ParsedFile extends SourceFile {
  /** With the comments. */
  tokens: Token[];
  declarations: Declaration[];
  diagnostics: Diagnostic[];
  /** Names in text that did not parse. They may have been declared there, so they are not "unknown". */
  skippedNames: Set<string>;
}

export function declarationsOf<Kind extends Declaration['kind']>(
  declarations: readonly Declaration[],
  kind: Kind,
): DeclarationOf<Kind>[] {
  return declarations.filter((declaration): declaration is DeclarationOf<Kind> => declaration.kind === kind);
}

export function spanning(first: Node, last: Node): Span {
  return { ...first.span, end: last.span.end };
}

export function joinPath(path: Path): Name {
  return { text: path.map((name) => name.text).join('.'), span: spanning(path[0], path.at(-1)!) };
}

export function conjunctsOf(expression: Expression): Expression[] {
  const isConjunction = expression.kind === 'logic' && expression.op === '&&';
  return isConjunction ? expression.operands.flatMap(conjunctsOf) : [expression];
}

/** Those inside states too, each before the ones that it holds. */
export function everyStateList({ states }: { states: readonly StateList[] }): StateList[] {
  return states.flatMap((list) => [list, ...(list.body ? everyStateList(list.body) : [])]);
}
