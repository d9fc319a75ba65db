import { pastLimit } from '../../language/limits.ts';
import type { Span } from '../../model/diagnostic.ts';

const MOST_EDGES = 100_000;

export function checkEdgeCount(count: number, span: Span): void {
  if (count > MOST_EDGES) throw pastLimit(span, MOST_EDGES, 'transitions');
}
