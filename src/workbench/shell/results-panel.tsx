import { Maximize2, Minimize2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Panel, usePanelRef } from 'react-resizable-panels';
import { Results } from '../results/results.tsx';
import { useDocument } from '../store/document.ts';
import { IconButton } from './controls.tsx';
import { Guard } from './guard.tsx';

const PERCENT = { usual: 38, large: 60 };

/** The results, which a button enlarges as far as the panels above them allow. */
export function ResultsPanel(): ReactNode {
  const opening = useDocument((state) => state.opening);
  const panel = usePanelRef();
  const [isLarge, setLarge] = useState(false);
  const resizer = (
    <IconButton
      label={isLarge ? 'Shrink the results' : 'Enlarge the results'}
      icon={isLarge ? Minimize2 : Maximize2}
      onClick={() => panel.current!.resize(`${isLarge ? PERCENT.usual : 100}%`)}
    />
  );
  return (
    <Panel
      data-pane
      panelRef={panel}
      defaultSize={`${PERCENT.usual}%`}
      minSize={80}
      onResize={({ asPercentage }) => setLarge(asPercentage > PERCENT.large)}
    >
      <Guard key={opening}>
        <Results tools={resizer} />
      </Guard>
    </Panel>
  );
}
