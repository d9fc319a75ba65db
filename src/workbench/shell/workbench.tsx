import { lazy, type ReactNode, Suspense, useEffect, useMemo } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { Canvas } from '../canvas/canvas.tsx';
import { Inspector } from '../inspector/inspector.tsx';
import { ShareDialog } from '../library/share-dialog.tsx';
import { VersionsDialog } from '../library/versions-dialog.tsx';
import { Commands } from '../palette/commands.tsx';
import { placesInModel } from '../palette/places.ts';
import { useDialog } from '../store/dialog.ts';
import { useDocument } from '../store/document.ts';
import { showTab } from '../store/playback.ts';
import { generation } from '../store/results.ts';
import { showServedResult } from '../store/run-result.ts';
import { resolve, useSelection } from '../store/selection.ts';
import { checking } from '../store/verdicts.ts';
import type { Command } from './command.ts';
import { Guard } from './guard.tsx';
import { ResultsPanel } from './results-panel.tsx';
import { Toolbar } from './toolbar.tsx';
import { workbenchCommands } from './workbench-commands.ts';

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

function ModelDialogs(): ReactNode {
  const { open } = useDialog();
  return (open === 'share' && <ShareDialog />) || (open === 'versions' && <VersionsDialog />);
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

  const toggleText = useMemo(
    (): Command => ({
      label: 'Show or hide the text',
      keys: 'Ctrl+B',
      run: () => textPanel.current![textPanel.current!.isCollapsed() ? 'expand' : 'collapse'](),
    }),
    [textPanel],
  );
  const groups = useMemo(() => workbenchCommands(toggleText), [toggleText]);

  return (
    <div className="pane">
      <Toolbar toggleText={toggleText} />
      <Commands groups={groups} places={placesInModel} />
      <ModelDialogs />
      <main className="fill">
        <Group orientation="vertical">
          <Panel minSize={160}>
            <Group>
              <Panel data-pane panelRef={textPanel} defaultSize="30%" minSize={200} collapsible>
                <Guard>
                  <Suspense>
                    <Editor key={opening} />
                  </Suspense>
                </Guard>
              </Panel>
              <Separator className="divider" aria-label="Width of the text" />
              <Panel data-pane minSize={240}>
                <Guard key={opening}>
                  <Suspense>{isSmv ? <SmvCanvas /> : <Canvas />}</Suspense>
                </Guard>
              </Panel>
              <Separator className="divider" aria-label="Width of the inspector" />
              <Panel
                data-pane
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
          <Separator className="divider" aria-label="Height of the results" />
          <ResultsPanel />
        </Group>
      </main>
    </div>
  );
}
