import { quoted } from '../../model/wording.ts';
import { misspelling, nearest, problem } from '../problem.ts';
import type { Cursor } from './cursor.ts';
import { parseArguments, parseExpression, parsePostfix } from './expressions.ts';
import { MACHINE_KEYWORDS, OPERATION_KEYWORDS } from './keywords.ts';
import type {
  Assignment,
  Bare,
  DeclarationOf,
  Effects,
  Expression,
  Path,
  StateList,
  Tagged,
  TestStep,
  Transition,
} from './tree.ts';
import { parseParameters } from './types.ts';

/** Parses any `@req("ID")` tags and then the statement that they are on. */
export function parseTagged<T>(cursor: Cursor, statement: () => T): T & Tagged {
  const first = cursor.peek();
  const requirements: string[] = [];
  while (cursor.accept('@', 'prefix')) {
    cursor.expect('req');
    requirements.push(
      ...cursor.enclosed('(', ')', () => cursor.string('a requirement in quotes'), 'attached'),
    );
    cursor.peek().startsStatement = cursor.peek().firstOnLine;
  }
  return { ...statement(), requirements, span: cursor.since(first) };
}

export function parseOperation(cursor: Cursor): Bare<DeclarationOf<'operation'>> {
  const name = cursor.name('the name of the operation');
  const parameters = parseParameters(cursor);
  const requires: Expression[] = [];
  const effects: Effects = { assignments: [], ensures: [] };
  cursor.block(() => {
    if (cursor.accept('requires')) requires.push(parseExpression(cursor));
    else if (!parseEffect(cursor, effects)) {
      rejectMisspelt(cursor, OPERATION_KEYWORDS);
      throw cursor.missing('one of ‘requires’, ‘ensures’ and ‘do’');
    }
  });
  return { kind: 'operation', name, parameters, requires, ...effects };
}

export function parseMachine(cursor: Cursor): Bare<DeclarationOf<'machine'>> {
  const name = cursor.name('the name of the machine');
  const parseMember = (): Bare<StateList | Transition> =>
    atTransition(cursor) ? parseTransition(cursor) : parseStates(cursor);
  const members = cursor.block(() => parseTagged(cursor, parseMember), {
    canResume: () => atTransition(cursor) || cursor.at('state') || cursor.at('initial'),
  });
  return {
    kind: 'machine',
    name,
    states: members.filter((member) => 'names' in member),
    transitions: members.filter((member) => 'sources' in member),
  };
}

function parseStates(cursor: Cursor): Bare<StateList> {
  const initial = cursor.accept('initial');
  if (!cursor.accept('state')) {
    rejectMisspelt(cursor, MACHINE_KEYWORDS);
    throw cursor.missing(initial ? '‘state’' : 'a state or a transition such as A -> B');
  }
  const names = cursor.separated(',', () => cursor.name('the name of a state'));
  if (cursor.at('{')) {
    throw problem('unsupported', cursor.peek().span, 'Nested states are not supported yet.');
  }
  return { initial, names };
}

export function atTransition(cursor: Cursor): boolean {
  return cursor.atLabel() || cursor.at('->', 1) || cursor.at('|', 1);
}

export function parseTransition(cursor: Cursor): Bare<Transition> {
  const label = cursor.atLabel() ? cursor.path('a label') : undefined;
  if (label) cursor.expect(':');
  cursor.peek().aligned = label !== undefined;
  const sources = cursor.separated('|', () => cursor.name('the name of a state'));
  cursor.expect('->');
  const target = cursor.name('the name of a state');
  const transition: Bare<Transition> = {
    kind: 'transition',
    label,
    sources,
    target,
    assignments: [],
    ensures: [],
  };

  // A state or a label may be called `on` or `when`, so a new transition is looked for first.
  while (!atTransition(cursor)) {
    if (!transition.event && cursor.accept('on')) transition.event = parseEvent(cursor);
    else if (!transition.guard && cursor.at('when')) {
      transition.guard = parseGuard(cursor);
      if (!transition.guard) break;
    } else if (!parseEffect(cursor, transition)) break;
  }
  return transition;
}

function parseEvent(cursor: Cursor): Path {
  const event = cursor.path('the name of an event');
  if (!cursor.at('(')) return event;
  throw problem(
    'syntax',
    cursor.peek().span,
    'Name only the event here. Its parameters can be used as they are declared.',
  );
}

/** Undefined, with nothing taken, where the `when` opens a block of constraints instead. */
function parseGuard(cursor: Cursor): Expression | undefined {
  const start = cursor.position;
  cursor.expect('when');
  const guard = parseExpression(cursor);
  if (!cursor.at('{')) return guard;
  cursor.position = start;
  return undefined;
}

function parseEffect(cursor: Cursor, effects: Effects): boolean {
  if (cursor.accept('do')) effects.assignments.push(...parseAssignments(cursor));
  else if (cursor.accept('ensures')) effects.ensures.push(parseExpression(cursor));
  else return false;
  return true;
}

export function parseAssignments(cursor: Cursor): Assignment[] {
  return cursor.separated(',', () => {
    const target = cursor.nested(() => parsePostfix(cursor));
    cursor.expect(':=');
    return { target, value: parseExpression(cursor), span: cursor.since(target) };
  });
}

export function parseTest(cursor: Cursor): Bare<DeclarationOf<'test'>> {
  const name = cursor.name('the name of the test');
  const verdict = (['accepted', 'rejected'] as const).find((word) => cursor.accept(word));
  if (verdict) cursor.expect('for');
  const review = verdict && { verdict, goal: cursor.path('the name of a goal') };
  return { kind: 'test', name, review, steps: cursor.block(() => parseTestStep(cursor)) };
}

function parseTestStep(cursor: Cursor): TestStep {
  const first = cursor.peek();
  const keyword = (['start', 'call', 'next'] as const).find((word) => cursor.accept(word));
  if (!keyword) throw cursor.missing('‘start’, ‘call’ or ‘next’');
  const action = keyword === 'call' ? cursor.path('the name of a call') : undefined;
  const call = action && { action, args: cursor.at('(') ? parseArguments(cursor) : [] };
  const given = cursor.accept('given') ? parseExpression(cursor) : undefined;
  const set = cursor.accept('set') ? parseAssignments(cursor) : [];
  const expect = cursor.accept('expect') ? parseExpression(cursor) : undefined;
  return { keyword, call, given, set, expect, span: cursor.since(first) };
}

/** Throws if the next word looks like a slip for one of the keywords. */
export function rejectMisspelt(cursor: Cursor, keywords: readonly string[]): void {
  const word = cursor.peek();
  const isOperator = word.text === 'and' || word.text === 'or' || word.text === 'for';
  if (word.kind !== 'name' || isOperator || keywords.includes(word.text) || !nearest(word.text, keywords)) {
    return;
  }
  throw misspelling('syntax', word, `${quoted(word.text)} is not a keyword.`, keywords);
}
