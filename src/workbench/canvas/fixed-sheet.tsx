import { ReactFlowProvider } from '@xyflow/react';
import { type ReactNode, useState } from 'react';
import { Flow, type FlowProps } from './flow.tsx';
import type { Positions } from '../diagram/nesting.ts';
import { usePositions } from '../diagram/use-positions.ts';

/** A diagram that is not edited. Its nodes can be moved for as long as it is in view. */
export function FixedSheet(props: Pick<FlowProps, 'name' | 'diagram' | 'painter' | 'note'>): ReactNode {
  const [moved, setMoved] = useState<Positions>(new Map());
  const positions = usePositions(props.diagram, moved);
  if (!positions) return null;
  return (
    <ReactFlowProvider>
      <Flow {...props} positions={positions} move={setMoved} />
    </ReactFlowProvider>
  );
}
