import { problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';
import { withCommas } from '../../model/wording.ts';

const MOST_EDGES = 100_000;

export function checkEdgeCount(count: number, span: Span): void {
  if (count <= MOST_EDGES) return;
  throw problem('limit', span, `This passes the limit of ${withCommas(MOST_EDGES)} transitions.`);
}
