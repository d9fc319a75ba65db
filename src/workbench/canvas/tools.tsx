import { Panel, useReactFlow } from '@xyflow/react';
import { ImageDown, Maximize, Plus, Wand2, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { automaticLayout } from '../diagram/automatic-layout.ts';
import { freePlace } from '../diagram/free-places.ts';
import { isDrawnAsGates } from '../diagram/logic-diagram.ts';
import type { Drawing } from '../diagram/routing.ts';
import { savePicture } from '../diagram/save-picture.tsx';
import { IconButton, Menu } from '../shell/controls.tsx';
import { useDocument } from '../store/document.ts';
import { showDiagram } from '../store/selection.ts';
import { drawNode } from './node-commands.ts';
import type { FlowProps } from './flow.tsx';
import type { ViewFitting } from './use-view-fitting.ts';

interface Props extends FlowProps {
  drawing: Drawing;
  fitting: ViewFitting;
}

const WORDS = {
  machine: {
    node: 'state',
    next: 'Then drag from the rim of one state to another to add a transition.',
    hint: 'Drag from the rim of a state to another, or back to itself, to add a transition.',
  },
  gates: {
    node: 'cause, an effect or a gate',
    next: 'Then drag from the rim of one to another to connect them, or between two causes to constrain them.',
    hint: 'Drag from the rim of a cause to a gate or an effect, or to another cause.',
  },
  overview: {
    node: 'quantity',
    next: 'Then drag from the rim of a cause to its effect, and say how they are related.',
    hint: 'Drag from the rim of a cause to its effect to relate them.',
  },
};

export function Tools(props: Props): ReactNode {
  const { tab, name, diagram, drawing, positions, move, note, fitting, editor } = props;
  const flow = useReactFlow();
  const isEmpty = drawing.nodes.length === 0;
  const canBeBoolean = useDocument(({ shown }) => isEmpty && isDrawnAsGates(shown));

  const words = WORDS[typeof tab === 'string' ? tab : 'machine'];
  const hint = tab !== undefined && !isEmpty && drawing.edges.length === 0 ? words.hint : note;

  function addNode(): void {
    drawNode(tab!, freePlace(diagram, positions), { diagram, positions });
    fitting.refit();
  }

  const additions = editor?.additions().map((item) => ({
    ...item,
    run: () => {
      item.run();
      fitting.refit();
    },
  }));

  async function tidy(): Promise<void> {
    move(await automaticLayout(diagram));
    fitting.refit();
  }

  const formats = (['svg', 'png'] as const).map((format) => ({
    label: `Save as ${format.toUpperCase()}`,
    run: () => void savePicture(drawing, name, format),
  }));
  return (
    <>
      <Panel position="top-right" className="tools">
        {additions && (
          <Menu items={additions}>
            <IconButton label={`Add a ${words.node}`} icon={Plus} />
          </Menu>
        )}
        {tab !== undefined && !additions && (
          <IconButton label={`Add a ${words.node}`} icon={Plus} onClick={addNode} />
        )}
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
      {isEmpty && tab !== undefined && (
        <div className="invitation">
          <h2>Double-click to draw a {words.node}</h2>
          <p>{words.next}</p>
          {typeof tab === 'number' && (
            <button onClick={() => showDiagram('overview')}>Draw causes and effects instead</button>
          )}
          {tab !== 'gates' && canBeBoolean && (
            <button onClick={() => showDiagram('gates')}>Draw a Boolean graph instead</button>
          )}
        </div>
      )}
      {hint && (
        <Panel position="bottom-center" className="hint">
          {hint}
        </Panel>
      )}
    </>
  );
}
