import { LIMITS } from '../../language/limits.ts';
import { misspelling, Problem, problem } from '../../language/problem.ts';
import type { Name, SourceFile } from '../../language/syntax/tree.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { countOf, listOf, quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { locator } from '../locator.ts';
import { GATES } from './gates.ts';

export interface Gate {
  signal: Name;
  /** One of `GATES`. */
  kind: string;
  operands: Name[];
}

export interface Netlist {
  inputs: Name[];
  outputs: Name[];
  gates: Gate[];
}

const LINE = /[^\r\n]+/g;
const TOKEN = /[(),=]|[^\s(),=]+/g;
const PUNCTUATION = new Set('(),=');

/** The statements of a `.bench` file. A line that is not understood is reported and left out. */
export function readNetlist(source: SourceFile): { netlist: Netlist; errors: Diagnostic[] } {
  const spanAt = locator(source);
  const netlist: Netlist = { inputs: [], outputs: [], gates: [] };
  const errors: Diagnostic[] = [];
  for (const line of source.text.matchAll(LINE)) {
    const [code] = line[0].split('#', 1);
    const tokens = Array.from(code.matchAll(TOKEN), ({ 0: text, index }): Name => {
      const start = line.index + index;
      return { text: text.normalize(), span: spanAt(start, start + text.length) };
    });
    try {
      if (tokens.length > 0) addStatement(netlist, tokens);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (errors.push(error.diagnostic!) === LIMITS.diagnostics) break;
    }
  }
  return { netlist, errors };
}

function addStatement({ inputs, outputs, gates }: Netlist, tokens: Name[]): void {
  const [first, second, third] = tokens;
  const keyword = first.text.toUpperCase();
  if (second?.text === '=' && third && !PUNCTUATION.has(first.text)) {
    gates.push(gateOf(first, third, tokens.slice(3)));
  } else if (keyword === 'INPUT' || keyword === 'OUTPUT') {
    const signals = signalsIn(tokens.slice(1));
    if (signals.length !== 1) throw problem('bench', first.span, `Name one signal, as in ‘${keyword}(a)’.`);
    (keyword === 'INPUT' ? inputs : outputs).push(signals[0]);
  } else {
    throw problem('syntax', first.span, 'Expected ‘INPUT(a)’, ‘OUTPUT(y)’ or a gate, as in ‘y = AND(a, b)’.');
  }
}

function gateOf(signal: Name, word: Name, rest: Name[]): Gate {
  const kind = word.text.toUpperCase();
  const arity = GATES.get(kind)?.arity;
  if (arity === undefined) {
    const known = listOf([...GATES.keys()], 'and', GATES.size);
    const message = `${quoted(excerpt(word.text))} is not one of the gates ${known}.`;
    throw misspelling('bench', word, message, GATES.keys());
  }
  const operands = signalsIn(rest);
  if (arity === 'any' ? operands.length === 0 : operands.length !== arity) {
    const wanted = arity === 'any' ? 'at least 1 signal' : countOf(arity, 'signal');
    throw problem('arity', word.span, `${quoted(word.text)} takes ${wanted}.`);
  }
  return { signal, kind, operands };
}

/** Reads `(a, b, c)`, or nothing at all. */
function signalsIn(tokens: Name[]): Name[] {
  if (tokens.length === 0) return [];
  if (tokens[0].text !== '(') throw problem('syntax', tokens[0].span, 'Expected ‘(’.');
  const closing = tokens.findIndex(({ text }) => text === ')');
  if (closing < 0) throw problem('syntax', tokens[0].span, 'This ‘(’ is not closed on its line.');
  if (closing < tokens.length - 1) {
    throw problem('syntax', tokens[closing + 1].span, 'Expected the end of the line.');
  }
  for (let i = 1; i < closing; i += 2) {
    const [signal, next] = [tokens[i], tokens[i + 1]];
    if (PUNCTUATION.has(signal.text)) throw problem('syntax', signal.span, 'Expected a signal.');
    if (i + 1 < closing && next.text !== ',') throw problem('syntax', next.span, 'Expected ‘,’ or ‘)’.');
    if (i + 2 === closing) throw problem('syntax', tokens[closing].span, 'Expected a signal.');
  }
  return tokens.filter(({ text }) => !PUNCTUATION.has(text));
}
