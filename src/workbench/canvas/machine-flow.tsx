import { Panel } from '@xyflow/react';
import { Group } from 'lucide-react';
import { type ReactNode, useCallback, useDeferredValue, useMemo } from 'react';
import type { Sheet } from '../diagram/folding.ts';
import { Nesting } from '../diagram/nesting.ts';
import { withOverlapFlags } from '../diagram/overlap-flags.ts';
import type { Trace } from '../store/playback.ts';
import { useProblems } from '../store/problems.ts';
import { useIsOutdated } from '../store/rerun.ts';
import { useResults } from '../store/results.ts';
import { isSameSelection, type MachineItem, useSelection } from '../store/selection.ts';
import { moveNodes } from './commands.ts';
import { coverageOfMachine, COVERING_WORDS } from './coverage-paint.ts';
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
  const generated = useDeferredValue(useResults((state) => state.generated));
  const isStale = useIsOutdated(generated);
  const coverage = useMemo(
    () => (generated && !isStale ? coverageOfMachine(generated, name) : undefined),
    [generated, isStale, name],
  );
  const painter = useCallback(
    (trace?: Trace) => ({ ...paintOfMachine(trace, name, new Nesting(plain)), coverage }),
    [name, plain, coverage],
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
      {coverage && coverage.size > 0 && (
        <Panel position="bottom-left" className="coverage-key">
          {[...new Set(coverage.values())].sort().map((covering) => (
            <span key={covering} className={`is-${covering}`}>
              {COVERING_WORDS[covering]}
            </span>
          ))}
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
