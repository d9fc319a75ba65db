import { quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import { parseAssignments, parseEffect, parseTagged, rejectMisspelt } from './behaviour.ts';
import { Cursor } from './cursor.ts';
import { parseDuration } from './durations.ts';
import { parseExpression } from './expressions.ts';
import { MACHINE_KEYWORDS } from './keywords.ts';
import type {
  Bare,
  DeclarationOf,
  Expression,
  Path,
  StateBody,
  StateList,
  Tagged,
  Transition,
} from './tree.ts';

type Member = Transition | StateList | (Tagged & Partial<Pick<StateBody, 'entry' | 'exit' | 'history'>>);

const STATE_MEMBERS = ['state', 'initial', 'entry', 'exit', 'history'];

export function parseMachine(cursor: Cursor, isOrdered = false): Bare<DeclarationOf<'machine'>> {
  if (isOrdered) cursor.expect('machine');
  const name = cursor.name('the name of the machine');
  const transitions: Transition[] = [];
  const { states } = parseBody(cursor, transitions, false);
  transitions.sort((a, b) => a.span.start - b.span.start);
  return { kind: 'machine', name, isOrdered, states, transitions };
}

/** Transitions mean the same wherever they stand, so they are all added to one list. */
function parseBody(cursor: Cursor, transitions: Transition[], isState: boolean): StateBody {
  const first = cursor.peek();
  const parseMember = (): Bare<Member> => {
    if (atTransition(cursor)) return parseTransition(cursor);
    return parseStateClause(cursor, isState) ?? parseStates(cursor, transitions);
  };
  const members = cursor.block((): Member => parseTagged(cursor, parseMember), {
    canResume: () => atTransition(cursor) || STATE_MEMBERS.some((word) => cursor.at(word)),
  });
  transitions.push(...members.filter((member) => 'sources' in member));
  return {
    states: members.filter((member) => 'names' in member),
    history: members.find((member) => 'history' in member),
    entry: members.flatMap((member) => ('entry' in member ? member.entry! : [])),
    exit: members.flatMap((member) => ('exit' in member ? member.exit! : [])),
    span: cursor.since(first),
  };
}

function parseStateClause(cursor: Cursor, isState: boolean): Bare<Member> | undefined {
  const { text, span } = cursor.peek();
  if (text !== 'entry' && text !== 'exit' && text !== 'history') return undefined;
  if (!isState) {
    throw problem('syntax', span, `${quoted(text)} belongs inside a state, as in state S { ${text} … }.`);
  }
  cursor.take('keyword');
  if (text === 'history') return { history: { span } };
  cursor.accept('do');
  return { [text]: parseAssignments(cursor) };
}

function parseStates(cursor: Cursor, transitions: Transition[]): Bare<StateList> {
  const initial = cursor.accept('initial');
  if (!cursor.accept('state')) {
    rejectMisspelt(cursor, MACHINE_KEYWORDS);
    throw cursor.missing(initial ? '‘state’' : 'a state or a transition such as A -> B');
  }
  const names = cursor.separated(',', () => cursor.name('the name of a state'));
  if (!cursor.at('{')) return { initial, names };
  if (names.length > 1) {
    throw problem('syntax', names.at(-1)!.span, 'A state with braces needs a ‘state’ of its own.');
  }
  return { initial, names, body: parseBody(cursor, transitions, true) };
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
    else if (!transition.after && cursor.accept('after')) transition.after = parseDuration(cursor);
    else if (!transition.guard && cursor.at('when')) {
      transition.guard = parseGuard(cursor);
      if (!transition.guard) break;
      if (!atTransition(cursor) && cursor.accept('for')) transition.held = parseDuration(cursor);
    } else if (cursor.at('for')) {
      const message =
        '‘for’ follows a condition, as in when P for 50 ms. For the time in a state, write ‘after’.';
      throw problem('syntax', cursor.peek().span, message);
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
