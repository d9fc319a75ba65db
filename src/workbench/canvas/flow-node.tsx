import { Handle, type Node, type NodeProps, Position, useConnection } from '@xyflow/react';
import type { ReactNode } from 'react';
import type { DiagramNode } from '../diagram/diagram.ts';
import type { DrawnNode } from '../diagram/routing.ts';
import { NodeShape } from '../diagram/shapes.tsx';
import { useDocument } from '../store/document.ts';
import { notify } from '../store/notice.ts';
import { isSameSelection, resolve, useSelection } from '../store/selection.ts';
import { renameTo } from './commands.ts';
import { canConnect } from './open-canvas.ts';

export type FlowNodeType = Node<{ node: DrawnNode; value?: string; parts?: string[] }, 'shape'>;

/** A node is moved by its middle. Its rim starts an arrow, and all of it ends one. */
export function FlowNode({
  data: { node, value, parts },
  selected,
  isConnectable: mayConnect,
}: NodeProps<FlowNodeType>): ReactNode {
  const isConnecting = useConnection((connection) => connection.inProgress);
  const isState = node.shape === 'state';
  // React Flow's own `selected` lags, and would give a field to what was selected before.
  const isNew = useSelection((state) => state.isNaming && isSameSelection(state.selection, node.selection));
  const isNaming = isNew && selected && isState && mayConnect;
  const isConnectable = mayConnect && canConnect(node);
  const { width, height } = node;
  return (
    <>
      <Handle
        className="rim"
        type="source"
        position={Position.Right}
        isConnectable={isConnectable}
        isConnectableEnd={false}
        title={!isConnectable ? undefined : isState ? 'Drag to another state' : 'Drag to its effect'}
      />
      <svg
        className="body"
        width={width}
        height={height}
        viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`}
      >
        <NodeShape node={node} />
      </svg>
      <div className="grip" />
      <Handle
        className={isConnecting ? 'landing open' : 'landing'}
        type="target"
        position={Position.Left}
        isConnectable={isConnectable}
        isConnectableStart={false}
      />
      {node.group && <FoldButton node={node} />}
      {value !== undefined && (
        <span className="value" title={parts?.join('\n')}>
          {value}
        </span>
      )}
      {isNaming && <NameInput node={node} />}
    </>
  );
}

/** It lies over the mark that the shape has. Its click goes on to the node, which is selected and folded. */
function FoldButton({ node: { group, label } }: { node: DiagramNode }): ReactNode {
  const action = `${group === 'open' ? 'Fold' : 'Unfold'} ${label}`;
  return (
    <button
      className="fold nodrag nokey"
      aria-label={action}
      title={action}
      aria-expanded={group === 'open'}
    />
  );
}

function NameInput({ node }: { node: DiagramNode }): ReactNode {
  function finish(name: string): void {
    const selected = resolve(useDocument.getState().shown, node.selection);
    useSelection.setState({ isNaming: false });
    if (selected?.kind === 'state' && name.trim() !== node.id) notify(renameTo(selected.name, name));
  }
  return (
    <input
      className="nodrag nokey"
      aria-label="State name"
      defaultValue={node.id}
      autoFocus
      onInput={(event) => (event.currentTarget.dataset.draft = '')}
      spellCheck={false}
      onFocus={(event) => event.target.select()}
      onBlur={(event) => finish(event.target.value)}
      onKeyDown={(event) => {
        if (event.key === 'Escape') event.currentTarget.value = node.id;
        if (event.key === 'Escape' || event.key === 'Enter') {
          event.currentTarget.closest<HTMLElement>('.flow')!.focus();
        }
      }}
    />
  );
}
