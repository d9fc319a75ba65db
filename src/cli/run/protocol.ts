import type { Method } from '../../suites/export/contract.ts';
import { isObject, type Opaque } from '../../suites/run/foreign.ts';

// The JSON lines between the runner and an adapter. docs/runner.md describes them.

/** No name from a model can have a hyphen. */
export const LIST_METHODS = 'list-methods';

/** The host of a JavaScript adapter talks through this descriptor, and leaves the usual three to the adapter. */
export const HOST_CHANNEL = 3;

export interface Question {
  id: string;
  method: string;
  args: unknown[];
}

export interface Reply {
  id: string;
  result?: unknown;
  error?: unknown;
  /** The class of the error. */
  type?: unknown;
}

/** What the host must know of each method, by name. */
export type Bindings = Record<string, Pick<Method, 'parameters' | 'returns' | 'real'>>;

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|NaN|-?Infinity/g;
const OPAQUE_NUMBER = /\{"\$opaque":"number","text":"(-?\w+)"\}/g;

export function writeQuestion(question: Question): string {
  return `${JSON.stringify(question).replace(OPAQUE_NUMBER, '$1')}\n`;
}

/** The reply at the end of a line, with whatever was printed before it. */
export function replyIn(line: string, id: string): { reply: Reply; printed: string } | undefined {
  const mention = line.lastIndexOf(JSON.stringify(id));
  for (let at = line.indexOf('{'); at >= 0 && at < mention; at = line.indexOf('{', at + 1)) {
    const reply = parsed(line.slice(at));
    if (isObject(reply) && reply.id === id && ('result' in reply || 'error' in reply)) {
      return { reply: { ...reply, id }, printed: line.slice(0, at) };
    }
  }
  return undefined;
}

/** A 64-bit handle keeps its digits, and the NaN that Python writes is a reading like any other. */
function parsed(text: string): unknown {
  const exact = text.replace(TOKENS, (token) => {
    const isInexact = /^-?\d+$/.test(token) ? !Number.isSafeInteger(Number(token)) : /[Ny]$/.test(token);
    return isInexact ? JSON.stringify({ $opaque: 'number', text: token } satisfies Opaque) : token;
  });
  try {
    return JSON.parse(exact);
  } catch {
    return undefined;
  }
}
