import type { Analysis } from '../../language/analyse.ts';
import { positionsIn } from '../../language/edits/positions.ts';
import { machinesOf, type Tab } from '../store/selection.ts';
import type { Diagram } from './diagram.ts';
import { machineDiagram } from './machine-diagram.ts';
import { overviewDiagram } from './overview-diagram.ts';
import type { Positions } from './use-positions.ts';

export interface View {
  diagram: Diagram;
  /** The positions that the text gives. */
  stored: Positions;
}

/** The first machine, or the overview of a model that does without one. */
export function firstTab(analysis: Analysis): Tab {
  const { model } = analysis;
  const hasBehaviour = model !== undefined && model.rules.length + model.constraints.length > 0;
  return machinesOf(analysis).length === 0 && hasBehaviour ? 'overview' : 0;
}

/** There is no overview of a model with errors. */
export function viewOf(analysis: Analysis, tab: Tab): View | undefined {
  if (tab === 'overview') {
    return analysis.model && { diagram: overviewDiagram(analysis, analysis.model), stored: new Map() };
  }
  const machine = machinesOf(analysis)[tab];
  const entries = machine ? [...positionsIn(analysis.entry, machine.path)] : [];
  return {
    diagram: machineDiagram(analysis, tab),
    stored: new Map(entries.map(([id, { x, y }]) => [id, { x, y }])),
  };
}
