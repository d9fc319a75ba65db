import { Panel, useReactFlow } from '@xyflow/react';
import { ImageDown, Maximize, Plus, Wand2, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diagram } from '../diagram/diagram.ts';
import type { Drawing } from '../diagram/routing.ts';
import { savePicture } from '../diagram/save-picture.tsx';
import { automaticLayout, freePlace, type Positions } from '../diagram/use-positions.ts';
import { IconButton, Menu } from '../shell/controls.tsx';
import { showDiagram, type Tab } from '../store/selection.ts';
import { drawNode, moveNodes } from './commands.ts';
import type { ViewFitting } from './use-view-fitting.ts';

interface Props {
  tab: Tab;
  name: string;
  diagram: Diagram;
  drawing: Drawing;
  positions: Positions;
  fitting: ViewFitting;
}

const WORDS = {
  machine: {
    node: 'state',
    next: 'Then drag from the rim of one state to another to add a transition.',
    hint: 'Drag from the rim of a state to another, or back to itself, to add a transition.',
  },
  overview: {
    node: 'quantity',
    next: 'Then drag from the rim of a cause to its effect, and say how they are related.',
    hint: 'Drag from the rim of a cause to its effect to relate them.',
  },
};

export function Tools({ tab, name, diagram, drawing, positions, fitting }: Props): ReactNode {
  const flow = useReactFlow();
  const isEmpty = drawing.nodes.length === 0;

  const words = WORDS[tab === 'overview' ? tab : 'machine'];

  function addNode(): void {
    drawNode(tab, freePlace(diagram, positions), { diagram, positions });
    fitting.refit();
  }

  async function tidy(): Promise<void> {
    moveNodes({ diagram, positions: await automaticLayout(diagram) });
    fitting.refit();
  }

  const formats = (['svg', 'png'] as const).map((format) => ({
    label: `Save as ${format.toUpperCase()}`,
    run: () => void savePicture(drawing, name, format),
  }));
  return (
    <>
      <Panel position="top-right" className="tools">
        <IconButton label={`Add a ${words.node}`} icon={Plus} onClick={addNode} />
        <IconButton
          label="Lay out automatically"
          icon={Wand2}
          disabled={isEmpty}
          onClick={() => void tidy()}
        />
        <IconButton label="Zoom out" icon={ZoomOut} onClick={() => void flow.zoomOut()} />
        <IconButton label="Zoom in" icon={ZoomIn} onClick={() => void flow.zoomIn()} />
        <IconButton label="Show everything" icon={Maximize} onClick={fitting.refit} />
        <Menu items={formats}>
          <IconButton label="Save as a picture" icon={ImageDown} disabled={isEmpty} />
        </Menu>
      </Panel>
      {isEmpty && (
        <div className="invitation">
          <h2>Double-click to draw a {words.node}</h2>
          <p>{words.next}</p>
          {tab !== 'overview' && (
            <button onClick={() => showDiagram('overview')}>Draw causes and effects instead</button>
          )}
        </div>
      )}
      {!isEmpty && drawing.edges.length === 0 && (
        <Panel position="bottom-center" className="hint">
          {words.hint}
        </Panel>
      )}
    </>
  );
}
