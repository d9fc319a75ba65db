import { sourceOf } from '../../language/edits/text.ts';
import {
  conjunctsOf,
  joinPath,
  type Node,
  type ParsedFile,
  type Transition,
} from '../../language/syntax/tree.ts';
import { LONGEST_LINE } from './diagram.ts';

const MOST_LINES_PER_CLAUSE = 3;

/** A line for each part of a clause, as far as there is room. */
export function clauseLines(file: ParsedFile, nodes: readonly Node[], first = '', later = first): string[] {
  const lines = nodes.map(
    (node, i) => `${i === 0 ? first : later}${sourceOf(file, node).replaceAll('`', '')}`,
  );
  return lines.length > MOST_LINES_PER_CLAUSE ? [...lines.slice(0, MOST_LINES_PER_CLAUSE - 1), '…'] : lines;
}

export function tagLines(requirements: readonly string[]): string[] {
  return requirements.length > 0 ? [`@req ${requirements.join(', ')}`] : [];
}

/** Without an event, a transition of a clocked model is taken on `tick`, and any other fires by itself. */
export function eventOf({ event }: Transition, isClocked: boolean): string | undefined {
  if (event) return joinPath(event).text;
  return isClocked ? 'tick' : undefined;
}

export function transitionLines(file: ParsedFile, transition: Transition, isClocked: boolean): string[] {
  const { label, after, guard, assignments, ensures, requirements } = transition;
  const waits = clauseLines(file, after ? [after] : [], 'after ');
  const trigger = [eventOf(transition, isClocked) ?? [], waits].flat().join(' ') || (guard ? '' : 'at once');
  const title = [label && joinPath(label).text, trigger].filter(Boolean).join(': ');
  return [
    ...(title ? [title] : []),
    ...guardLines(file, transition),
    ...clauseLines(file, [...assignments, ...ensures]),
    ...tagLines(requirements),
  ];
}

/** The time gets a line of its own where it could be cut off, or seem to be about the last condition alone. */
function guardLines(file: ParsedFile, { guard, held }: Transition): string[] {
  const conditions = clauseLines(file, guard ? conjunctsOf(guard) : [], 'when ', 'and ');
  const lines = [...conditions, ...clauseLines(file, held ? [held] : [], 'for ')];
  const joined = lines.join(' ');
  return conditions.length === 1 && joined.length <= LONGEST_LINE ? [joined] : lines;
}
