import { MACHINE_KEYWORDS } from '../language/syntax/keywords.ts';
import { writeName } from '../language/syntax/lexer.ts';

/** Words that the parser may take for its own at the start of a transition or an expression. */
const KEYWORDS = new Set([...MACHINE_KEYWORDS, 'all', 'some', 'table', 'in']);

/** A name as it can stand anywhere in a machine. */
export function spell(name: string): string {
  return KEYWORDS.has(name) ? `\`${name}\`` : writeName(name);
}
