import { pastLimit } from '../../language/limits.ts';
import type { Span } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { Chart, lineageOf, oneLine, refuse, type State, type StateKind } from './chart.ts';
import type { Dialect } from './dialects.ts';
import { readLabel } from './label.ts';
import { type Line, rejectLongText } from './lines.ts';

/** Below the language’s own limit, which counts the machine and the expressions in a state too. */
const DEEPEST_STATE = 150;

const ID = String.raw`[^\s:"{}<>\[\]#-]+`;
const NAME = `(?:"[^"]+"|${ID})`;
const END = String.raw`\[\*\]|${NAME}?\[H\*?\]|${NAME}`;
const STYLE = String.raw`\[(?!\*|H\*?\])[^\]]*\]`;
/** Any length, with a direction or a style inside: `->`, `-down->`, `-[#red,dashed]->`. */
const SHAFT = `-+(?:${STYLE}-*)?(?:(?:left|right|up|down|le?|ri?|do?|u)(?:${STYLE})?-+)?`;

const ARROW = new RegExp(
  `^(${END}) ?(?:${SHAFT}>|(<)${SHAFT}) ?(${END})(?: ?<<([^>]+)>>)? ?(?::(.*))?$`,
  'i',
);
const DECLARATION = new RegExp(
  String.raw`^state (${NAME})(?: as (${NAME}))? ?(?:<<([^>]+)>>|\[\[(choice|fork|join)\]\])?(?: ?#[^ {]+)* ?(?:(\{ ?\}?)|:(.*))?$`,
  'i',
);
const DESCRIPTION = new RegExp(`^(${NAME}) ?(?::(.*))?$`);
const NOTE = new RegExp(
  `^note (?:(?:left|right|top|bottom) of (${NAME})|"(.*)" as \\S+|[^:]*)(?: #\\w+)? ?(?::(.*))?$`,
  'i',
);
const BEHAVIOUR = /^(?:on ?)?(entry|enter|exit) ?[/:](.+)$/i;

const STEREOTYPES = new Map<string, StateKind>([
  ['start', 'start'],
  ['end', 'final'],
  ['history', 'history'],
  ['history*', 'deep history'],
  ['choice', 'choice'],
  ['junction', 'choice'],
  ['entrypoint', 'choice'],
  ['exitpoint', 'choice'],
]);

const CONCURRENT =
  'A machine is in one state at a time. Import each region by itself, as a machine of its own.';

/** Reads the lines after the opening one. */
export function readDiagram(lines: readonly Line[], dialect: Dialect): Chart {
  return new DiagramReader(lines, dialect).read();
}

class DiagramReader {
  private readonly chart = new Chart();
  private readonly lines: readonly Line[];
  private readonly dialect: Dialect;
  private next = 0;
  /** The states whose braces are open. */
  private readonly open: { state: State; span: Span }[] = [];

  constructor(lines: readonly Line[], dialect: Dialect) {
    this.lines = lines;
    this.dialect = dialect;
  }

  read(): Chart {
    while (this.next < this.lines.length) this.readLine(this.lines[this.next++]);
    const unclosed = this.open.at(-1);
    if (unclosed) refuse(unclosed.span, `The ‘{’ of ${quoted(unclosed.state.name)} is never closed.`);
    return this.chart;
  }

  private get scope(): State | undefined {
    return this.open.at(-1)?.state;
  }

  private readLine(line: Line): void {
    rejectLongText(line);
    const { span } = line;
    const block = this.dialect.styleBlocks.find(([first]) => first.test(line.text));
    if (block) return void this.linesUpTo(block[1], span);
    const text = line.text.replace(this.dialect.decoration, '').trim();
    if (text === '' || this.dialect.styling.test(text)) return;
    if (/^(-{2,}|\|{2,})$/.test(text)) refuse(span, `Concurrent regions cannot be imported. ${CONCURRENT}`);
    if (text === '}') {
      if (!this.open.pop()) refuse(span, 'This ‘}’ closes no state.');
      return;
    }

    const forms: [RegExp, (parts: string[]) => void][] = [
      [ARROW, (parts) => this.addArrow(parts, span)],
      [DECLARATION, (parts) => this.declare(parts, span)],
      [/^title (.+)$/i, ([title]) => this.chart.notes.push(this.plain(title))],
      [NOTE, (parts) => this.addNote(parts, span)],
      [DESCRIPTION, ([id, description]) => this.describe(this.mention(id, span), description, span)],
    ];
    for (const [pattern, take] of forms) {
      const match = pattern.exec(text);
      if (match) return take(match.slice(1));
    }
    const message = `${quoted(excerpt(text))} is not understood as part of a ${this.dialect.name} state diagram`;
    // Without its brace, everything after it would be nested wrongly.
    if (text.endsWith('{')) refuse(span, `${message}.`);
    this.chart.warn(span, `${message}, and is left out.`);
  }

  private linesUpTo(last: RegExp, span: Span): string[] {
    const passed: string[] = [];
    while (this.next < this.lines.length) {
      const { text } = this.lines[this.next++];
      if (last.test(text)) return passed;
      passed.push(text);
    }
    return refuse(span, 'What begins here is never ended.');
  }

  private plain(text: string): string {
    return oneLine(this.dialect.unescape(text));
  }

  private mention(id: string, span: Span, isDeclaration = false): State {
    const { scope } = this;
    const state = this.chart.state(this.plain(unquoted(id)) || id, span, scope);
    const moves = scope && (this.dialect.lastMentionPlaces || isDeclaration);
    if (moves && !lineageOf(scope).includes(state)) state.parent = scope;
    return state;
  }

  private endOf(written: string, star: StateKind, span: Span): State {
    if (written === '[*]') return this.chart.mark(star, span, this.scope);
    const [, owner, deep] = /^(.*)\[H(\*?)\]$/i.exec(written) ?? [];
    if (owner === undefined) return this.mention(written, span);
    const parent = owner ? this.chart.state(unquoted(owner), span, this.scope) : this.scope;
    return this.chart.mark(deep ? 'deep history' : 'history', span, parent);
  }

  private addArrow([left, isReversed, right, stereotype, label = '']: string[], span: Span): void {
    const [from, to] = isReversed ? [right, left] : [left, right];
    const source = this.endOf(from, 'start', span);
    const target = this.endOf(to, 'final', span);
    if (stereotype) this.classify(isReversed ? source : target, stereotype, span);
    // A line break may stand between the parts of a label.
    const parts = readLabel(label.replace(/<br ?\/?>|\\n/gi, ' '), this.dialect.unescape);
    if (!parts.guard && parts.event?.includes('[') && label.includes('[')) {
      this.chart.warn(
        span,
        `${quoted(excerpt(parts.event))} is read as an event. A label is ‘event [guard] / action’.`,
      );
    }
    this.chart.arrows.push({ ...parts, source, target, span });
  }

  private declare([first, second, angled, squared, brace, description]: string[], span: Span): void {
    const [id, shown] = second?.startsWith('"') ? [first, second] : [second ?? first, second && first];
    const state = this.mention(id, span, true);
    if (shown) state.name = this.plain(unquoted(shown)) || state.name;
    if (angled ?? squared) this.classify(state, angled ?? squared, span);
    this.describe(state, description, span);
    if (brace !== '{') return;
    this.open.push({ state, span });
    if (lineageOf(state).length > DEEPEST_STATE) {
      throw pastLimit(span, DEEPEST_STATE, 'states within each other');
    }
  }

  private classify(state: State, stereotype: string, span: Span): void {
    const word = stereotype.trim().toLowerCase();
    if (word === 'fork' || word === 'join') refuse(span, `A ${word} cannot be imported. ${CONCURRENT}`);
    if (STEREOTYPES.has(word)) state.kind = STEREOTYPES.get(word)!;
    else {
      this.chart.warn(
        span,
        `${quoted(`<<${stereotype}>>`)} is not understood, so ${quoted(state.name)} is a plain state.`,
      );
    }
  }

  private addNote([id, floating, inline]: string[], span: Span): void {
    const single = floating ?? inline;
    const lines = single === undefined ? this.linesUpTo(/^end ?note$/i, span) : [single];
    for (const line of lines) {
      if (id) this.describe(this.chart.state(unquoted(id), span, this.scope), line, span, true);
      else this.chart.notes.push(this.plain(line));
    }
  }

  private describe(state: State, description: string | undefined, span: Span, isNote = false): void {
    for (const line of description?.split(/<br ?\/?>|\\n/i) ?? []) {
      const text = this.plain(line);
      const [, moment, action] = BEHAVIOUR.exec(text) ?? [];
      if (moment) state[moment.toLowerCase() === 'exit' ? 'exit' : 'entry'].push(action.trim());
      else if (isNote && text.toLowerCase() === 'history') state.resumes = true;
      else if (!isNote && /^do ?\/| \/ /i.test(text)) {
        const what = `${quoted(excerpt(text))} in ${quoted(state.name)}`;
        this.chart.warn(span, `${what} is left out: only ‘entry’ and ‘exit’ are read inside a state.`);
      } else if (text) state.notes.push(text);
    }
  }
}

function unquoted(name: string): string {
  return name.replace(/^"|"$/g, '');
}
