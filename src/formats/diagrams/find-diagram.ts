import type { SourceFile } from '../../language/syntax/tree.ts';
import { quoted } from '../../model/wording.ts';
import { locator } from '../locator.ts';
import { type Chart, refuse } from './chart.ts';
import { type Dialect, MERMAID, PLANTUML } from './dialects.ts';
import { type Line, linesOf } from './lines.ts';
import { readDiagram } from './read-diagram.ts';

const FENCE = /^(```|~~~|:::$)/;

interface Found {
  dialect: Dialect;
  opening: Line;
  body: Line[];
}

/** The first state diagram of a file. It may stand among other text, as in Markdown. */
export function chartOfDiagram(source: SourceFile): Chart {
  const [first, ...others] = diagramsIn(linesOf(source)).filter(isStateDiagram);
  if (!first) {
    const openings = [MERMAID, PLANTUML].map(({ name, example }) => `${quoted(example)} in ${name}`);
    refuse(locator(source)(0), `There is no state diagram here. One begins with ${openings.join(', or ')}.`);
  }
  const chart = readDiagram(first.body, first.dialect);
  for (const { opening } of others) {
    chart.warn(opening.span, 'Only the first diagram of a file is imported. Paste a later one by itself.');
  }
  return chart;
}

function diagramsIn(lines: readonly Line[]): Found[] {
  const found: Found[] = [];
  let current: Found | undefined;
  for (const line of lines) {
    const dialect = [MERMAID, PLANTUML].find(({ opening }) => opening.test(line.text));
    if (dialect) {
      current = { dialect, opening: line, body: [] };
      found.push(current);
    } else if (FENCE.test(line.text) || current?.dialect.closing?.test(line.text)) current = undefined;
    else current?.body.push(line);
  }
  return found;
}

/** PlantUML begins every kind of diagram alike, and `A -> B` alone is a sequence diagram there. */
function isStateDiagram({ dialect, body }: Found): boolean {
  return dialect === MERMAID || body.some(({ text }) => /^state |\[\*\]/i.test(text));
}
