import { quoted } from '../../model/wording.ts';
import { misspelling, nearest } from '../problem.ts';
import type { Cursor } from './cursor.ts';
import { parseDuration } from './durations.ts';
import { parseArguments, parseExpression, parsePostfix } from './expressions.ts';
import { OPERATION_KEYWORDS } from './keywords.ts';
import type { Assignment, Bare, DeclarationOf, Effects, Requirement, Tagged, TestStep } from './tree.ts';
import { parseParameters, parseResults } from './types.ts';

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
  const results = cursor.accept('returns') ? parseResults(cursor) : [];
  const requires: Requirement[] = [];
  const effects: Effects = { assignments: [], ensures: [] };
  cursor.block(() => {
    if (cursor.accept('requires')) requires.push(parseRequirement(cursor));
    else if (!parseEffect(cursor, effects)) {
      rejectMisspelt(cursor, OPERATION_KEYWORDS);
      throw cursor.missing('one of ‘requires’, ‘ensures’ and ‘do’');
    }
  });
  return { kind: 'operation', name, parameters, results, requires, ...effects };
}

function parseRequirement(cursor: Cursor): Requirement {
  const condition = parseExpression(cursor);
  const otherwise = cursor.accept('else') ? parseAssignments(cursor) : undefined;
  return { condition, otherwise, span: cursor.since(condition) };
}

export function parseEffect(cursor: Cursor, effects: Effects): boolean {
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
  const keyword = (['start', 'call', 'next', 'wait'] as const).find((word) => cursor.accept(word));
  if (!keyword) throw cursor.missing('‘start’, ‘call’, ‘next’ or ‘wait’');
  const wait = keyword === 'wait' ? parseDuration(cursor) : undefined;
  const action = keyword === 'call' ? cursor.path('the name of a call') : undefined;
  const call = action && { action, args: cursor.at('(') ? parseArguments(cursor) : [] };
  const given = cursor.accept('given') ? parseExpression(cursor) : undefined;
  const set = cursor.accept('set') ? parseAssignments(cursor) : [];
  const expect = cursor.accept('expect') ? parseExpression(cursor) : undefined;
  return { keyword, call, wait, given, set, expect, span: cursor.since(first) };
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
