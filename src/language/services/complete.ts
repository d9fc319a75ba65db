import type { Analysis } from '../analyse.ts';
import type { Item } from '../checker/context.ts';
import type { Definition, Entity, Scope } from '../checker/scope.ts';
import { contains, tokenIndexAt } from '../edits/text.ts';
import { Problem } from '../problem.ts';
import {
  DECLARATION_KEYWORDS,
  FUNCTIONS,
  isDeclarationKeyword,
  MACHINE_KEYWORDS,
  OPERATION_KEYWORDS,
  TEST_KEYWORDS,
  TYPE_KEYWORDS,
} from '../syntax/keywords.ts';
import { readName, type Token, writeName } from '../syntax/lexer.ts';
import { type Declaration, everyStateList } from '../syntax/tree.ts';

export interface Completion {
  text: string;
  /** `keyword`, or the sort of a definition. */
  sort: string;
  detail?: string;
}

const KEYWORDS_INSIDE: Partial<Record<Declaration['kind'], readonly string[]>> = {
  machine: MACHINE_KEYWORDS,
  operation: OPERATION_KEYWORDS,
  test: TEST_KEYWORDS,
};

const TYPED_DECLARATIONS = new Set([
  'input',
  'uncontrolled',
  'output',
  'var',
  'frozen',
  'event',
  'operation',
]);

/** What may be typed at the offset. The statement there is seldom whole, so this goes by the tokens before it. */
export function completionsAt(analysis: Analysis, offset: number): Completion[] {
  const { entry, context } = analysis;
  const before = entry.tokens.slice(0, tokenIndexAt(entry, offset));
  const touched = before.at(-1);
  if (touched?.kind === 'comment' && contains(touched.span, offset)) return [];
  if (touched?.kind === 'name' && contains(touched.span, offset)) before.pop();
  const code = before.filter((token) => token.kind !== 'comment');
  const startsLine = code.length === 0 || entry.text.slice(code.at(-1)!.span.end, offset).includes('\n');
  const line = startsLine ? [] : code.slice(code.findLastIndex((token) => token.firstOnLine));
  const [last, secondLast] = [line.at(-1)?.text, line.at(-2)?.text];

  const isAround = ({ syntax: { span } }: Item): boolean =>
    span.file === entry.path && span.start < offset && offset < span.end;
  const enclosing = context.items.find(isAround);
  const scope = enclosing?.scope ?? context.root;
  const inside = enclosing?.syntax;
  const states =
    inside?.kind === 'machine'
      ? everyStateList(inside).flatMap(({ names }) => names.map((name) => named({ name, sort: 'state' })))
      : [];
  const keywords = (inside && KEYWORDS_INSIDE[inside.kind]) ?? [];

  if (last === '.') return membersOf(analysis, scope, readName(secondLast ?? ''));
  if (
    last === 'on' ||
    last === 'call' ||
    (last === '(' && (secondLast === 'called' || secondLast === 'enabled'))
  ) {
    return scope
      .visible('call')
      .filter(({ sort }) => last !== 'on' || sort !== 'operation')
      .map(named);
  }
  if (last === 'injecting') return scope.visible('fault').map(named);
  if (last === ':' && TYPED_DECLARATIONS.has(line[0].text) && !line.some(({ text }) => text === '{')) {
    return [...scope.visible('type').map(named), ...TYPE_KEYWORDS.map(keyword)];
  }
  if (startsLine && keywords.length === 0) return Object.keys(DECLARATION_KEYWORDS).map(keyword);
  const isInExpression = line.some(({ text }) => ['when', 'do', 'ensures', 'entry', 'exit'].includes(text));
  if (startsLine || (inside?.kind === 'machine' && !isInExpression)) {
    return [...states, ...keywords.map(keyword)];
  }
  // A name that is being declared is new.
  if (
    last === 'state' ||
    (line.length === 1 &&
      isDeclarationKeyword(last!) &&
      !['init', 'constraint', 'when', 'map', 'refine', 'fair'].includes(last))
  ) {
    return [];
  }

  const action = inside?.kind === 'operation' ? inside.name.text : eventOn(line);
  const values = [...context.valuesOf.values()].flatMap((definitions) => [...definitions.values()]);
  const clauses =
    line[0].text === 'goal' || line[0].text === 'hazard' ? ['assuming', 'via', 'injecting'] : keywords;
  const all = [
    ...[...parametersOf(scope.find('call', action ?? '')), ...scope.visible('value'), ...values].map(named),
    ...(last === 'map' ? scope.visible('call').map(named) : []),
    ...['true', 'false', ...FUNCTIONS, ...clauses].map(keyword),
  ];
  return [...new Map(all.map((completion) => [completion.text, completion])).values()];
}

function named({ name, sort }: Pick<Definition, 'name' | 'sort'>): Completion {
  return { text: writeName(name.text), sort, detail: sort };
}

function keyword(text: string): Completion {
  return {
    text,
    sort: 'keyword',
    detail: isDeclarationKeyword(text) ? DECLARATION_KEYWORDS[text] : undefined,
  };
}

function eventOn(line: readonly Token[]): string | undefined {
  const event = line.find((_, i) => line[i - 1]?.text === 'on');
  return event && readName(event.text);
}

/** None where the declaration has an error. */
export function parametersOf(action?: Entity): Entity[] {
  try {
    return action?.kind === 'action'
      ? [...action.signature().parameters, ...action.signature().results.map(({ local }) => local)]
      : [];
  } catch (error) {
    if (error instanceof Problem) return [];
    throw error;
  }
}

function membersOf({ context }: Analysis, scope: Scope, owner: string): Completion[] {
  const part = scope.find('value', owner);
  if (part?.kind === 'part') {
    return [...part.members.ownEntities('value'), ...part.members.ownEntities('call')].map(named);
  }
  const values = [...context.valuesOf].flatMap(([type, definitions]) =>
    type.name === owner ? [...definitions.values()] : [],
  );
  return [...values, ...parametersOf(scope.find('call', owner))].map(named);
}
