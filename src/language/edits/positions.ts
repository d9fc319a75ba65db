import { INDENT } from '../printer/print.ts';
import { writeName } from '../syntax/lexer.ts';
import { declarationsOf, type ParsedFile, type Position } from '../syntax/tree.ts';
import { addDeclaration } from './declarations.ts';
import { insertInBlock, removeStatement, type TextEdit, tokenAfter } from './text.ts';

export interface Point {
  x: number;
  y: number;
}

/** A node by the names that lead to it: those of its parts, that of its machine if it is a state, and its own. */
export type NodePath = readonly string[];

export type Place = readonly [NodePath, Point];

export function keyOf(path: NodePath): string {
  return JSON.stringify(path);
}

/** The entries of the layout, by the keys of their paths. */
export function positionsIn(file: ParsedFile): Map<string, Position> {
  const positions = declarationsOf(file.declarations, 'layout').flatMap((layout) => layout.positions);
  return new Map(positions.map((position) => [keyOf(position.path.map(({ text }) => text)), position]));
}

export function placeNodes(file: ParsedFile, points: Iterable<Place>): TextEdit[] {
  const known = positionsIn(file);
  const edits: TextEdit[] = [];
  const added: Place[] = [];
  for (const [path, point] of points) {
    const [x, y] = [Math.round(point.x), Math.round(point.y)];
    const position = known.get(keyOf(path));
    if (!position) added.push([path, point]);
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
  if (layout) return [...edits, insertInBlock(file, layout, added.map(writePlace))];
  return [addDeclaration(file, 'layout', writeLayout(added))];
}

function writePlace([path, { x, y }]: Place): string {
  return `${path.map(writeName).join('.')} at (${Math.round(x)}, ${Math.round(y)})`;
}

export function writeLayout(places: readonly Place[]): string {
  return ['layout {', ...places.map((place) => INDENT + writePlace(place)), '}'].join('\n');
}

/** A layout goes with its last position. */
export function forgetPositions(file: ParsedFile, paths: readonly NodePath[]): TextEdit[] {
  const known = positionsIn(file);
  const gone = new Set(paths.map((path) => known.get(keyOf(path))));
  return declarationsOf(file.declarations, 'layout').flatMap((layout) => {
    const own = layout.positions.filter((position) => gone.has(position));
    const isEmptied = own.length > 0 && own.length === layout.positions.length;
    return (isEmptied ? [layout] : own).map((each) => removeStatement(file, each));
  });
}
