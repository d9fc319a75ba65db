import { INDENT } from '../printer/print.ts';
import { writeName } from '../syntax/lexer.ts';
import { declarationsOf, type ParsedFile, type Position } from '../syntax/tree.ts';
import { addDeclaration } from './declarations.ts';
import { insertInBlock, removeStatement, type TextEdit, tokenAfter } from './text.ts';

export interface Point {
  x: number;
  y: number;
}

/** The entries of the layout for the states of a machine, whose name may have parts before it. */
export function positionsIn(file: ParsedFile, machine: readonly string[]): Map<string, Position> {
  const positions = declarationsOf(file.declarations, 'layout').flatMap((layout) => layout.positions);
  const own = positions.filter(
    ({ path }) => path.length === machine.length + 1 && machine.every((name, i) => path[i].text === name),
  );
  return new Map(own.map((position) => [position.path.at(-1)!.text, position]));
}

export function placeStates(
  file: ParsedFile,
  machine: readonly string[],
  points: ReadonlyMap<string, Point>,
): TextEdit[] {
  const known = positionsIn(file, machine);
  const edits: TextEdit[] = [];
  const added: string[] = [];
  for (const [state, point] of points) {
    const [x, y] = [Math.round(point.x), Math.round(point.y)];
    const position = known.get(state);
    if (!position) added.push(`${[...machine, state].map(writeName).join('.')} at (${x}, ${y})`);
    else if (position.x !== x || position.y !== y) {
      edits.push({
        start: tokenAfter(file, position.path.at(-1)!).span.start,
        end: position.span.end,
        text: `at (${x}, ${y})`,
      });
    }
  }
  if (added.length === 0) return edits;
  const layout = declarationsOf(file.declarations, 'layout').at(-1);
  if (layout) return [...edits, insertInBlock(file, layout, added)];
  return [
    addDeclaration(file, 'layout', ['layout {', ...added.map((line) => INDENT + line), '}'].join('\n')),
  ];
}

export function forgetPositions(
  file: ParsedFile,
  machine: readonly string[],
  states: readonly string[],
): TextEdit[] {
  const known = positionsIn(file, machine);
  const gone = new Set(states.flatMap((state) => known.get(state) ?? []));
  return declarationsOf(file.declarations, 'layout').flatMap((layout) => {
    const mine = layout.positions.filter((position) => gone.has(position));
    const isEmptied = mine.length > 0 && mine.length === layout.positions.length;
    return (isEmptied ? [layout] : mine).map((node) => removeStatement(file, node));
  });
}
