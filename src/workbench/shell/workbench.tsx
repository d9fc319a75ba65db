import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { Canvas } from '../canvas/canvas.tsx';
import { Inspector } from '../inspector/inspector.tsx';
import { Results } from '../results/results.tsx';
import { useDocument } from '../store/document.ts';
import { showTab } from '../store/playback.ts';
import { generation } from '../store/results.ts';
import { showServedResult } from '../store/run-result.ts';
import { resolve, useSelection } from '../store/selection.ts';
import { checking } from '../store/verdicts.ts';
import { Guard } from './guard.tsx';
import { Toolbar } from './toolbar.tsx';

const Editor = lazy(() => import('../editor/editor.tsx'));
const SmvCanvas = lazy(() => import('../smv/smv-canvas.tsx'));
const SmvInspector = lazy(() => import('../smv/smv-inspector.tsx'));

const TABLE_WIDTH = { margin: 80, column: 104, most: 640 };

/** Widens the inspector for as long as it shows a table. */
function useRoomForTable(): ReturnType<typeof usePanelRef> {
  const panel = usePanelRef();
  const selection = useSelection((state) => state.selection);
  const columns = useDocument(({ shown }) => {
    const selected = resolve(shown, selection);
    const body = selected?.kind === 'relation' ? selected.relation.declaration.body : undefined;
    return body?.kind === 'table' ? body.columns.length : 0;
  });
  useEffect(() => {
    const handle = panel.current;
    const wanted = Math.min(TABLE_WIDTH.margin + columns * TABLE_WIDTH.column, TABLE_WIDTH.most);
    const before = columns > 0 ? handle?.getSize().inPixels : undefined;
    if (before === undefined || before >= wanted) return undefined;
    handle!.resize(wanted);
    return () => handle!.resize(before);
  }, [panel, columns]);
  return panel;
}

export default function Workbench(): ReactNode {
  const opening = useDocument((state) => state.opening);
  const isSmv = useDocument(({ analysis }) => analysis.smv !== undefined);
  const textPanel = usePanelRef();
  const inspectorPanel = useRoomForTable();
  const revealed = useSelection((state) => state.revealed);
  useEffect(() => {
    if (revealed?.opensText) textPanel.current?.expand();
  }, [revealed, textPanel]);
  useEffect(() => {
    const { model } = useDocument.getState().analysis;
    if (model?.timing === 'real-time' && model.goals.length === 0) showTab('behaviours');
    else if (model?.goals.length === 0 && model.properties.length > 0) showTab('properties');
    for (const job of [generation, checking]) void job.start(true);
    void showServedResult();
    return () => [generation, checking].forEach((job) => job.cancel());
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
                  <Suspense>{isSmv ? <SmvCanvas /> : <Canvas />}</Suspense>
                </Guard>
              </Panel>
              <Separator className="divider" />
              <Panel
                panelRef={inspectorPanel}
                defaultSize={336}
                minSize={240}
                groupResizeBehavior="preserve-pixel-size"
              >
                <Guard key={opening}>
                  <Suspense>{isSmv ? <SmvInspector /> : <Inspector />}</Suspense>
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
