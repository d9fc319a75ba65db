import { Panel } from '@xyflow/react';
import { Group } from 'lucide-react';
import { type ReactNode, useCallback, useMemo } from 'react';
import type { Sheet } from '../diagram/folding.ts';
import { Nesting } from '../diagram/nesting.ts';
import { withOverlapFlags } from '../diagram/overlap-flags.ts';
import type { Trace } from '../store/playback.ts';
import { useProblems } from '../store/problems.ts';
import { isSameSelection, type MachineItem, useSelection } from '../store/selection.ts';
import { moveNodes } from './commands.ts';
import { Flow } from './flow.tsx';
import { drawStateInside } from './node-commands.ts';
import { paintOfMachine } from './paint.ts';

interface Props extends Sheet {
  tab: number;
  /** A new machine has none until its first state is drawn. */
  machine?: MachineItem;
}

export function MachineFlow({ tab, machine, diagram: plain, positions }: Props): ReactNode {
  const { name = '', syntax } = machine ?? {};
  const problems = useProblems();
  const diagram = useMemo(
    () => (syntax ? withOverlapFlags(plain, syntax, problems) : plain),
    [plain, syntax, problems],
  );
  const painter = useCallback(
    (trace?: Trace) => paintOfMachine(trace, name, new Nesting(plain)),
    [name, plain],
  );
  const selection = useSelection((state) => state.selection);
  const state = diagram.nodes.find((node) => isSameSelection(node.selection, selection));
  const warning = diagram.edges.find((edge) => isSameSelection(edge.selection, selection))?.warning;
  return (
    <Flow
      tab={tab}
      name={name}
      diagram={diagram}
      positions={positions}
      painter={painter}
      move={(moved) => moveNodes({ diagram, positions: moved })}
    >
      {state && machine?.isEditable && (
        <Panel position="top-left" className="state-bar">
          <button onClick={() => drawStateInside(tab, state.id, { diagram, positions })}>
            <Group size={15} aria-hidden />
            {state.group ? 'Add a state inside' : 'Turn into a group'}
          </button>
        </Panel>
      )}
      {warning && (
        <Panel position="bottom-center" className="note warning overlap" role="status">
          {warning}
        </Panel>
      )}
    </Flow>
  );
}
