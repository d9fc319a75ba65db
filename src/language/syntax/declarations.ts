import type { Relation } from '../../model/expr.ts';
import { parseOperation, parseTagged, parseTest, rejectMisspelt } from './behaviour.ts';
import type { Cursor } from './cursor.ts';
import { parseSeconds } from './durations.ts';
import { parseArguments, parseExpression } from './expressions.ts';
import {
  DECLARATION_KEYWORDS,
  type DeclarationKeyword,
  isDeclarationKeyword,
  REFINEMENT_SETTINGS,
} from './keywords.ts';
import { atTransition, parseMachine, parseTransition } from './machines.ts';
import type {
  Bare,
  ConstraintBody,
  Declaration,
  DeclarationOf,
  Expression,
  Position,
  RefinementEntry,
  Transition,
  VariableKeyword,
} from './tree.ts';
import { parseLandmark, parseParameters, parseType } from './types.ts';

type Parser = (cursor: Cursor) => Bare<Declaration>;

const PARSERS: Record<DeclarationKeyword, Parser> = {
  input: variables('input'),
  uncontrolled: variables('uncontrolled'),
  output: variables('output'),
  var: variables('var'),
  frozen: variables('frozen var'),
  type: parseTypeDeclaration,
  const: definition('const'),
  define: definition('define'),
  init: (cursor) => ({ kind: 'init', condition: parseExpression(cursor) }),
  constraint: parseConstraint,
  when: (cursor) => ({
    kind: 'when',
    condition: parseExpression(cursor),
    body: parseBody(cursor, '‘constraint’'),
  }),
  operation: parseOperation,
  event: (cursor) => ({
    kind: 'event',
    name: cursor.name('the name of the event'),
    parameters: parseParameters(cursor),
  }),
  machine: parseMachine,
  ordered: (cursor) => parseMachine(cursor, true),
  goal: goal('goal'),
  hazard: goal('hazard'),
  invariant: property('invariant'),
  ltl: property('ltl'),
  ctl: property('ctl'),
  fair: property('fair'),
  fault: parseFault,
  refine: parseRefine,
  map: parseMap,
  test: parseTest,
  component: parseComponent,
  part: parsePart,
  import: (cursor) => ({ kind: 'import', path: cursor.string('a file name in quotes') }),
  layout: (cursor) => ({ kind: 'layout', positions: cursor.block(() => parsePosition(cursor)) }),
};

export function parseDeclaration(cursor: Cursor, expected?: string): Declaration {
  return parseTagged(cursor, () => parseBare(cursor, expected));
}

function parseBare(
  cursor: Cursor,
  expected = 'a declaration, such as ‘output’, ‘machine’ or ‘goal’',
): Bare<Declaration> {
  const { text } = cursor.peek();
  if (!isDeclarationKeyword(text)) {
    rejectMisspelt(cursor, [
      ...Object.keys(DECLARATION_KEYWORDS),
      'default',
      'assuming',
      'via',
      'injecting',
      'through',
    ]);
    throw cursor.missing(expected);
  }
  cursor.take('keyword');
  return PARSERS[text](cursor);
}

function parseBody(cursor: Cursor, expected?: string): Declaration[] {
  return cursor.block(() => parseDeclaration(cursor, expected), {
    isOutside: () => false,
    canResume: () => cursor.atDeclaration(),
  });
}

function variables(keyword: VariableKeyword): Parser {
  return (cursor) => {
    if (keyword === 'frozen var') cursor.expect('var');
    const names = cursor.separated(',', () => cursor.name('the name of a variable'));
    cursor.expect(':');
    const type = parseType(cursor);
    const defaultValue = cursor.accept('default') ? parseExpression(cursor) : undefined;
    const pin = cursor.accept('reads') ? cursor.name('the name of an input') : undefined;
    return { kind: 'variables', keyword, names, type, default: defaultValue, pin };
  };
}

function parseTypeDeclaration(cursor: Cursor): Bare<Declaration> {
  const name = cursor.name('the name of the type');
  cursor.expect('=');
  return { kind: 'type', name, type: parseType(cursor) };
}

function definition(keyword: 'const' | 'define'): Parser {
  return (cursor) => {
    const name = cursor.name('a name');
    const parameters = keyword === 'define' && cursor.at('(') ? parseParameters(cursor) : undefined;
    cursor.expect('=');
    return { kind: 'definition', keyword, name, parameters, value: parseExpression(cursor) };
  };
}

function parseConstraint(cursor: Cursor): Bare<Declaration> {
  const label = cursor.atLabel() ? cursor.path('a label') : undefined;
  if (label) cursor.expect(':');
  const body = parseRelation(cursor) ?? parseExpression(cursor);
  const parseTuple = (): Expression[] => cursor.enclosed('(', ')', () => parseExpression(cursor));
  const through = cursor.accept('through') ? cursor.separated(',', parseTuple) : [];
  return { kind: 'constraint', label, body, through };
}

function parseRelation(cursor: Cursor): ConstraintBody | undefined {
  const first = cursor.peek();
  const sign = cursor.peek(1);
  const isSigned = /^[MIP][+-]$/.test(first.text + sign.text) && first.span.end === sign.span.start;
  const isUnsigned = first.text === 'constant' || first.text === 'steady';
  if (!(isSigned || isUnsigned) || !cursor.at('(', isSigned ? 2 : 1)) return undefined;
  const op = cursor.take('keyword').text + (isSigned ? cursor.take('attached').text : '');
  return { kind: 'relation', op: op as Relation, args: parseArguments(cursor), span: cursor.since(first) };
}

function goal(keyword: 'goal' | 'hazard'): Parser {
  return (cursor) => {
    const name = cursor.name(`the name of the ${keyword}`);
    cursor.expect(':');
    const target = parseExpression(cursor);
    const clauses: Pick<DeclarationOf<'goal'>, 'assuming' | 'via' | 'injecting'> = { via: [], injecting: [] };
    for (;;) {
      if (!clauses.assuming && cursor.accept('assuming')) clauses.assuming = parseExpression(cursor);
      else if (clauses.via.length === 0 && cursor.accept('via')) {
        clauses.via = cursor.separated(',', () => parseExpression(cursor));
      } else if (clauses.injecting.length === 0 && cursor.accept('injecting')) {
        clauses.injecting = cursor.separated(',', () => cursor.path('the name of a fault'));
      } else return { kind: 'goal', keyword, name, target, ...clauses };
    }
  };
}

function property(keyword: 'invariant' | 'ltl' | 'ctl' | 'fair'): Parser {
  return (cursor) => {
    const name =
      keyword === 'fair' && !cursor.atLabel() ? undefined : cursor.name('the name of the property');
    if (name) cursor.expect(':');
    cursor.temporal = keyword === 'ltl' || keyword === 'ctl';
    try {
      return { kind: 'property', keyword, name, formula: parseExpression(cursor) };
    } finally {
      cursor.temporal = false;
    }
  };
}

function parseFault(cursor: Cursor): Bare<Declaration> {
  const name = cursor.name('the name of the fault');
  const parseReplacement = (): Bare<Declaration | Transition> =>
    atTransition(cursor) ? parseTransition(cursor) : parseBare(cursor);
  const body = cursor.block(() => parseTagged(cursor, parseReplacement), {
    isOutside: () => cursor.atDeclaration() && cursor.at('fault'),
  });
  return { kind: 'fault', name, body };
}

function parseRefine(cursor: Cursor): Bare<Declaration> {
  const subject = cursor.path('the name of a variable');
  const unit = cursor.accept('in') ? cursor.string('a unit in quotes') : undefined;
  return { kind: 'refine', subject, unit, entries: cursor.block(() => parseRefinementEntry(cursor)) };
}

function parseRefinementEntry(cursor: Cursor): RefinementEntry {
  const isSetting = REFINEMENT_SETTINGS.some((word) => cursor.at(word)) && cursor.peek(1).kind === 'number';
  if (isSetting) {
    const { text, span } = cursor.take('keyword');
    const setting = text === 'tolerance' ? cursor.number('a number') : parseSeconds(cursor);
    return { name: { text, span }, setting, span: cursor.since({ span }) };
  }
  const name = parseLandmark(cursor);
  const value = cursor.accept('=') ? parseExpression(cursor) : undefined;
  const seconds = cursor.accept('lasts') ? parseSeconds(cursor) : undefined;
  if (!value && seconds === undefined) throw cursor.missing('‘=’ or ‘lasts’');
  return { name, value, seconds, span: cursor.since(name) };
}

function parseMap(cursor: Cursor): Bare<Declaration> {
  const subject = cursor.path('the name of a variable or a call');
  cursor.expect('->');
  return { kind: 'map', subject, callee: cursor.path('the real call'), args: parseArguments(cursor) };
}

function parseComponent(cursor: Cursor): Bare<Declaration> {
  const name = cursor.name('the name of the component');
  const parameters = cursor.at('(')
    ? cursor.enclosed('(', ')', () => cursor.name('the name of a parameter'), 'attached')
    : [];
  return { kind: 'component', name, parameters, body: parseBody(cursor) };
}

function parsePart(cursor: Cursor): Bare<Declaration> {
  const name = cursor.name('the name of the part');
  cursor.expect('=');
  const component = cursor.name('the name of a component');
  return { kind: 'part', name, component, args: cursor.at('(') ? parseArguments(cursor) : [] };
}

function parsePosition(cursor: Cursor): Position {
  const path = cursor.path('the name of a node');
  cursor.peek().aligned = true;
  cursor.expect('at');
  cursor.expect('(');
  const x = cursor.number('a number');
  cursor.expect(',');
  const y = cursor.number('a number');
  cursor.expect(')');
  return { path, x, y, span: cursor.since(path[0]) };
}
