import type { Analysis } from '../../language/analyse.ts';
import { keyOf, positionsIn } from '../../language/edits/positions.ts';
import { machinesOf, type Tab } from '../store/selection.ts';
import type { Diagram } from './diagram.ts';
import { isDrawnAsGates, logicDiagram } from './logic-diagram.ts';
import { machineDiagram } from './machine-diagram.ts';
import { overviewDiagram } from './overview-diagram.ts';
import type { Positions } from './nesting.ts';

export interface View {
  diagram: Diagram;
  /** The positions that the text gives. */
  stored: Positions;
}

/** The first machine, the gates of a Boolean model, or the overview of one that has quantities or does without machines. */
export function firstTab(analysis: Analysis): Tab {
  const { model } = analysis;
  const hasBehaviour = model !== undefined && model.rules.length + model.constraints.length > 0;
  // Faults are painted on the overview.
  if (hasBehaviour && model.faults.length === 0 && isDrawnAsGates(analysis)) return 'gates';
  return model?.timing === 'real-time' || (machinesOf(analysis).length === 0 && hasBehaviour)
    ? 'overview'
    : 0;
}

function diagramOf(analysis: Analysis, tab: Tab): Diagram | undefined {
  if (typeof tab === 'number') return machineDiagram(analysis, tab);
  if (!analysis.model) return undefined;
  return tab === 'gates' ? logicDiagram(analysis) : overviewDiagram(analysis, analysis.model);
}

/** Of a model with errors, only machines are drawn. */
export function viewOf(analysis: Analysis, tab: Tab): View | undefined {
  const diagram = diagramOf(analysis, tab);
  if (!diagram) return undefined;
  const positions = positionsIn(analysis.entry);
  const stored = diagram.nodes.flatMap(({ id, path }) => {
    const position = positions.get(keyOf(path));
    return position ? [[id, { x: position.x, y: position.y }] as const] : [];
  });
  return { diagram, stored: new Map(stored) };
}
