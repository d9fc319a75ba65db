import type { Span } from '../../../model/diagnostic.ts';
import { isSection, spanOf, type Token } from '../lexer.ts';

// What a file declares, from its tokens alone, so that it is known while the text has errors.

export interface Declared {
  /** Without its indices. */
  name: string;
  sort: 'module' | 'parameter' | 'variable' | 'instance' | 'define' | 'constant';
  span: Span;
  /** For an instance: the name of its module, and the position of the last token of each argument. */
  use?: { module: string; argumentEnds: number[] };
}

export interface ModuleOutline extends Declared {
  /** The position of the token `MODULE`. */
  position: number;
  /** The parameters come first. */
  members: Declared[];
  /** The modules that it takes in with ISA. */
  bases: string[];
}

export interface Outline {
  modules: ModuleOutline[];
  constants: Declared[];
}

const VARIABLE_SECTIONS = new Set(['VAR', 'IVAR', 'FROZENVAR']);

export function outlineOf(tokens: readonly Token[]): Outline {
  const outline: Outline = { modules: [], constants: [] };
  let section = '';
  let isInEnum = false;
  for (const [position, token] of tokens.entries()) {
    const { kind, text } = token;
    if (isSection(token)) section = text;
    isInEnum = VARIABLE_SECTIONS.has(section) && (text === '{' || (isInEnum && !/^[};:]$/.test(text)));
    if (text === 'MODULE') {
      const header = declared(tokens[position + 1], 'module');
      outline.modules.push({ ...header, position, members: [], bases: [] });
    }
    const module = outline.modules.at(-1);
    if (!module) continue;
    if (kind === 'name') {
      if (isInEnum || section === 'CONSTANTS') outline.constants.push(declared(token, 'constant'));
      if (section === 'ISA') module.bases.push(text);
      if (section === 'MODULE' && position > module.position + 1) {
        module.members.push(declared(token, 'parameter'));
      }
    }
    const isDeclaring =
      text === ':' ? VARIABLE_SECTIONS.has(section) : text === ':=' && section.endsWith('DEFINE');
    const member = isDeclaring ? memberAround(tokens, position) : undefined;
    if (member) module.members.push(member);
  }
  return outline;
}

/** The names in a path such as `a[1].b`, given the position of its last token, and the position of its first. */
export function pathEndingAt(tokens: readonly Token[], last: number): { parts: Token[]; first: number } {
  const parts: Token[] = [];
  for (let at = last; ; at -= 2) {
    while (tokens[at]?.text === ']') at = openingBracket(tokens, at) - 1;
    if (tokens[at]?.kind !== 'name' && tokens[at]?.text !== 'self') return { parts: [], first: at };
    parts.unshift(tokens[at]);
    if (tokens[at - 1]?.text !== '.') return { parts, first: at };
  }
}

function openingBracket(tokens: readonly Token[], closing: number): number {
  let at = closing;
  for (let open = 1; open > 0 && at > 0 && tokens[at].text !== ';';) {
    at -= 1;
    open += Number(tokens[at].text === ']') - Number(tokens[at].text === '[');
  }
  return at;
}

function declared(token: Token, sort: Declared['sort']): Declared {
  return { name: token.text, sort, span: spanOf(token) };
}

/** `sign` is the position of a `:` or a `:=`. */
function memberAround(tokens: readonly Token[], sign: number): Declared | undefined {
  const { parts, first } = pathEndingAt(tokens, sign - 1);
  if (parts.length === 0) return undefined;
  // A colon may belong to an expression. A declaration follows a semicolon, or starts a section or a line.
  const before = tokens[first - 1];
  if (before.text !== ';' && !isSection(before) && before.line === parts[0].line) return undefined;
  const use = tokens[sign].text === ':' ? moduleUseAt(tokens, sign + 1) : undefined;
  const sort = tokens[sign].text === ':=' ? 'define' : use ? 'instance' : 'variable';
  return { ...declared(parts.at(-1)!, sort), name: parts.map(({ text }) => text).join('.'), use };
}

function moduleUseAt(tokens: readonly Token[], start: number): Declared['use'] {
  const position = tokens[start].text === 'process' ? start + 1 : start;
  const { kind, text: module } = tokens[position];
  if (kind !== 'name' || !['(', ';'].includes(tokens[position + 1].text)) return undefined;
  const argumentEnds: number[] = [];
  let open = Number(tokens[position + 1].text === '(');
  for (let at = position + 2; open > 0 && at < tokens.length && !isSection(tokens[at]); at++) {
    const { text } = tokens[at];
    if (open === 1 && (text === ',' || text === ')')) argumentEnds.push(at - 1);
    open += Number(text === '(' || text === '{') - Number(text === ')' || text === '}');
  }
  return { module, argumentEnds };
}
