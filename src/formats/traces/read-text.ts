import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { quoted } from '../../model/wording.ts';
import type { RecordedTrace, Setting, Written } from './record.ts';

const HEADING = /^->\s*(State|Input|Combinatorial):?\s*(\d+)\.(\d+)\s*<-$/di;
/** A DEFINE may be a set, with commas between its values. */
const SETTING = /^((?:"[^"]*"|[^\s="])+)\s*=\s*((?:"[^"]*"|,\s*|[^\s",])+)$/d;
const CLAIM = /^--\s*(?:specification|invariant)\s(.*)$/i;
const VERDICT = /\bis (true|false)$/;
const DESCRIPTION = /^Trace Description:\s*(.*)$/i;
const LOOP = /^--\s*Loop starts here/i;
const PROMPT = /^(?:(?:NuSMV|nuXmv)\s*>\s*)+/;
const LONGEST_CLAIM = 10_000;

function* linesOf({ path, text }: SourceFile): Generator<Written> {
  let line = 0;
  for (const { 1: whole, index } of text.matchAll(/([^\r\n]*)(?:\r*\n|\r|$)/g)) {
    const content = whole.trim().replace(PROMPT, '');
    const column = whole.trimEnd().length - content.length + 1;
    const start = index + column - 1;
    line += 1;
    if (content) {
      yield { text: content, span: { file: path, start, end: start + content.length, line, column } };
    }
  }
}

function partOf({ span }: Written, match: RegExpExecArray, group: number): Written {
  const [from, to] = match.indices![group]!;
  return {
    text: match[group],
    span: { ...span, start: span.start + from, end: span.start + to, column: span.column + from },
  };
}

/** Picks the traces out of all that NuSMV prints. */
class TextReader {
  readonly traces: RecordedTrace[] = [];
  /** Where settings go. Between traces there is no such place. */
  private settings?: Setting[];
  /** A line that ended the settings, which is a slip if the trace goes on. */
  private stray?: Written;
  private title?: string;
  /** The start of a property whose verdict is still to come. NuSMV prints a `case` on several lines. */
  private claim?: string;
  private isLoopNext = false;

  read(line: Written): void {
    const { text } = line;
    const [heading, setting] = [HEADING.exec(text), SETTING.exec(text)];
    if (heading) this.open(heading[1].toLowerCase(), Number(heading[3]), heading[2], line);
    else if (LOOP.test(text)) this.isLoopNext = true;
    else if (setting && this.settings) {
      this.rejectStray();
      this.settings.push({ name: partOf(line, setting, 1), value: partOf(line, setting, 2) });
    } else this.readOther(line);
  }

  private readOther(line: Written): void {
    const [claim, description] = [CLAIM.exec(line.text), DESCRIPTION.exec(line.text)];
    if (claim || description) this.settings = undefined;
    if (description) this.title ??= description[1];
    if (claim) this.readClaim(claim[1]);
    else if (this.claim !== undefined) this.readClaim(`${this.claim} ${line.text}`);
    if (/^->\s*(State|Input)/i.test(line.text)) {
      throw problem('syntax', line.span, 'Expected a heading such as ‘-> State: 1.2 <-’.');
    }
    if (this.settings && /^[^\s=]+\s*=/.test(line.text)) throw notASetting(line);
    if (this.settings && !/^(--|<!--|\*\*\*|#)/.test(line.text)) this.stray ??= line;
  }

  private readClaim(text: string): void {
    const verdict = VERDICT.exec(text);
    this.claim = verdict || text.length > LONGEST_CLAIM ? undefined : text;
    this.title =
      verdict?.[1] === 'false' ? text.slice(0, verdict.index).replace(/\s+/g, ' ').trim() : undefined;
  }

  private rejectStray(): void {
    if (this.stray) throw notASetting(this.stray);
  }

  private open(kind: string, position: number, traceNumber: string, { span }: Written): void {
    if (position === 1) this.stray = undefined;
    this.rejectStray();
    [this.settings, this.claim] = [[], undefined];
    if (kind === 'state' && position === 1) {
      this.traces.push({
        title: this.title || `Trace ${traceNumber}`,
        span,
        states: [],
        loops: [],
        listsChanges: true,
      });
      this.title = undefined;
    }
    // Old versions list inputs before the first state. Combinatorial values are all DEFINEs.
    if (kind === 'combinatorial' || (kind === 'input' && position === 1)) return;
    const trace = this.traces.at(-1);
    const expected = (trace?.states.length ?? 0) + 1;
    if (!trace || position !== expected) {
      throw problem(
        'syntax',
        span,
        `Expected state ${expected} next. A trace lists every state, from the first.`,
      );
    }
    if (kind === 'input') trace.states.at(-1)!.inputs = this.settings;
    else {
      if (this.isLoopNext) trace.loops.push(trace.states.length);
      this.isLoopNext = false;
      trace.states.push({ settings: this.settings, inputs: [], span });
    }
  }
}

function notASetting({ text, span }: Written): Error {
  return problem(
    'syntax',
    span,
    `Expected a name and its value, as in ‘x = 1’, but found ${quoted(text.slice(0, 40))}.`,
  );
}

export function readTextTraces(source: SourceFile): RecordedTrace[] {
  const reader = new TextReader();
  for (const line of linesOf(source)) reader.read(line);
  return reader.traces;
}
