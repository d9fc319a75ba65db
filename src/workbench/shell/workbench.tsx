import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { Canvas } from '../canvas/canvas.tsx';
import { Inspector } from '../inspector/inspector.tsx';
import { Results } from '../results/results.tsx';
import { useDocument } from '../store/document.ts';
import { showTab } from '../store/playback.ts';
import { cancelGeneration, generateTests } from '../store/results.ts';
import { useSelection } from '../store/selection.ts';
import { Guard } from './guard.tsx';
import { Toolbar } from './toolbar.tsx';

const Editor = lazy(() => import('../editor/editor.tsx'));

export default function Workbench(): ReactNode {
  const opening = useDocument((state) => state.opening);
  const textPanel = usePanelRef();
  const revealed = useSelection((state) => state.revealed);
  useEffect(() => {
    if (revealed?.opensText) textPanel.current?.expand();
  }, [revealed, textPanel]);
  useEffect(() => {
    const { model } = useDocument.getState().analysis;
    if (model?.timing === 'real-time' && model.goals.length === 0) showTab('behaviours');
    void generateTests(true);
    return cancelGeneration;
  }, [opening]);

  function toggleText(): void {
    const panel = textPanel.current!;
    if (panel.isCollapsed()) panel.expand();
    else panel.collapse();
  }

  return (
    <div className="pane">
      <Toolbar toggleText={toggleText} />
      <main className="fill">
        <Group orientation="vertical">
          <Panel minSize={160}>
            <Group>
              <Panel panelRef={textPanel} defaultSize="30%" minSize={200} collapsible>
                <Guard>
                  <Suspense>
                    <Editor key={opening} />
                  </Suspense>
                </Guard>
              </Panel>
              <Separator className="divider" />
              <Panel minSize={240}>
                <Guard key={opening}>
                  <Canvas />
                </Guard>
              </Panel>
              <Separator className="divider" />
              <Panel defaultSize={336} minSize={240} groupResizeBehavior="preserve-pixel-size">
                <Guard key={opening}>
                  <Inspector />
                </Guard>
              </Panel>
            </Group>
          </Panel>
          <Separator className="divider" />
          <Panel defaultSize="34%" minSize={80}>
            <Guard key={opening}>
              <Results />
            </Guard>
          </Panel>
        </Group>
      </main>
    </div>
  );
}
