import { Panel } from '@xyflow/react';
import { type ReactNode, useCallback, useMemo } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { logicGraphOf } from '../../language/logic/read-graph.ts';
import { Reason } from '../results/reason.tsx';
import { useCauses } from '../store/causes.ts';
import { useTrace } from '../store/playback.ts';
import { logicIdOf, useSelection } from '../store/selection.ts';
import type { Sheet } from '../diagram/folding.ts';
import { moveNodes } from './commands.ts';
import { Flow, type FlowEditor } from './flow.tsx';
import { LogicBar } from './logic-bar.tsx';
import { additionsTo, connectionsBetween } from './logic-commands.ts';
import { causesInView, flowFrom } from './logic-paint.ts';
import { paintOf } from './paint.ts';
import './logic.css';

/** A Boolean graph that can be drawn on, with the values that its causes give it. */
export function LogicFlow({ analysis, ...sheet }: Sheet & { analysis: Analysis }): ReactNode {
  const { model, entry } = analysis;
  const byHand = useCauses((state) => state.byHand);
  const trace = useTrace();
  const causes = useMemo(() => model && causesInView(model, byHand, trace), [model, byHand, trace]);
  const flowed = useMemo(
    () => model && causes && flowFrom(analysis, model, causes),
    [analysis, model, causes],
  );
  const painter = useCallback(() => flowed?.paint ?? paintOf(undefined), [flowed]);
  const selected = useSelection(({ selection }) => logicIdOf(analysis, selection));

  function toggle(id: string): void {
    const node = logicGraphOf(entry).nodes.get(id);
    if (!causes || node?.role !== 'cause') return;
    const [name] = node.path;
    useCauses.setState({ byHand: new Map(causes).set(name, !causes.get(name)) });
  }

  // While the model has errors the picture is an older one, and a drag on it would change the wrong text.
  const editor: FlowEditor | undefined = model && {
    additions: (point) => additionsTo(sheet, point),
    connections: (source, target) => connectionsBetween(sheet, source, target),
    click: toggle,
  };
  const broken = flowed?.broken ?? [];
  return (
    <Flow
      {...sheet}
      tab={model && 'gates'}
      name="graph"
      painter={painter}
      editor={editor}
      move={(positions) => moveNodes({ ...sheet, positions })}
      note={broken.length === 0 ? 'Click a cause to toggle it. A thick edge carries true.' : undefined}
    >
      {model && selected !== undefined && (
        <Panel position="top-left" className="tools logic-bar" role="toolbar" aria-label="Selection">
          <LogicBar file={entry} id={selected} toggle={toggle} />
        </Panel>
      )}
      {broken.length > 0 && (
        <Panel position="bottom-left" className="broken" role="alert">
          <Reason text="Not allowed by" causes={broken} />
        </Panel>
      )}
    </Flow>
  );
}
