import { ReactFlowProvider } from '@xyflow/react';
import '@xyflow/react/base.css';
import { Plus } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useMemo, useState } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { contractsIn } from '../../model/queries.ts';
import { countOf } from '../../model/wording.ts';
import { isDrawnAsGates } from '../diagram/logic-diagram.ts';
import { usePositions } from '../diagram/use-positions.ts';
import { firstTab, type View, viewOf } from '../diagram/view.ts';
import { IconButton } from '../shell/controls.tsx';
import { useDocument } from '../store/document.ts';
import { missingImports } from '../store/imports.ts';
import { machinesOf, reveal, showDiagram, type Tab, useSelection } from '../store/selection.ts';
import { AbstractSheet } from './abstract-sheet.tsx';
import { moveNodes } from './commands.ts';
import { Flow } from './flow.tsx';
import { LogicFlow } from './logic-flow.tsx';
import { MachineFlow } from './machine-flow.tsx';
import { MissingImports } from './missing-imports.tsx';
import { paintOf } from './paint.ts';
import './canvas.css';

export function Canvas(): ReactNode {
  const shown = useDocument((state) => state.shown);
  const [opened] = useState(() => firstTab(shown));
  const machines = machinesOf(shown);
  const hasContracts = shown.model !== undefined && contractsIn(shown.model).length > 0;
  const wanted = useSelection((state) => state.tab) ?? opened;
  const hasGates = useMemo(() => (shown.model ? isDrawnAsGates(shown) : wanted === 'gates'), [shown, wanted]);
  const isGone = (wanted === 'abstract' && !hasContracts) || (wanted === 'gates' && !hasGates);
  const chosen = isGone ? 'overview' : wanted;
  const tab = typeof chosen === 'number' ? Math.min(chosen, machines.length) : chosen;
  const missing = missingImports(shown);
  // Only a machine can be drawn without all of the files.
  const isUndrawable = missing.length > 0 && (typeof tab !== 'number' || tab === machines.length);
  const sheet = tab === 'abstract' ? <AbstractSheet /> : <Sheet key={tab} tab={tab} analysis={shown} />;
  return (
    <Tabs.Root
      className="pane"
      value={String(tab)}
      onValueChange={(value) =>
        showDiagram(value === 'overview' || value === 'abstract' || value === 'gates' ? value : Number(value))
      }
    >
      <div className="bar">
        <Tabs.List className="tabs" aria-label="Diagrams">
          <Tabs.Trigger value="overview">Cause and effect</Tabs.Trigger>
          {hasGates && <Tabs.Trigger value="gates">Boolean graph</Tabs.Trigger>}
          {hasContracts && <Tabs.Trigger value="abstract">Abstract states</Tabs.Trigger>}
          {machines.map(({ name }, i) => (
            <Tabs.Trigger key={i} value={String(i)}>
              {name}
            </Tabs.Trigger>
          ))}
          {tab === machines.length && <Tabs.Trigger value={String(tab)}>New machine</Tabs.Trigger>}
        </Tabs.List>
        {tab !== machines.length && (
          <IconButton label="Add a machine" icon={Plus} onClick={() => showDiagram(machines.length)} />
        )}
      </div>
      {missing.length > 0 && !isUndrawable && <MissingImports paths={missing} isBanner />}
      <ErrorBanner />
      <Tabs.Content className="fill" value={String(tab)} tabIndex={-1}>
        {isUndrawable ? <MissingImports paths={missing} /> : sheet}
      </Tabs.Content>
    </Tabs.Root>
  );
}

export function ErrorBanner(): ReactNode {
  const error = useDocument(({ analysis }) => analysis.entry.diagnostics.at(0));
  return (
    error && (
      <button className="banner" onClick={() => reveal(error.span)}>
        Line {error.span.line} of the text has an error, so this is the last good picture.
      </button>
    )
  );
}

/** Drawing more takes seconds, and shows a tangle. */
const MOST_DRAWN_UNASKED = 500;

function Sheet(props: { tab: Tab; analysis: Analysis }): ReactNode {
  const [isAsked, setAsked] = useState(false);
  const count =
    typeof props.tab !== 'number'
      ? new Set(props.analysis.context.variables.map(({ base }) => base)).size
      : 0;
  if (isAsked || count <= MOST_DRAWN_UNASKED) return <DrawnSheet {...props} />;
  return (
    <div className="empty">
      This model has {countOf(count, 'variable')}, which take a while to draw.
      <button onClick={() => setAsked(true)}>Draw them</button>
    </div>
  );
}

function DrawnSheet({ tab, analysis }: { tab: Tab; analysis: Analysis }): ReactNode {
  const view = useMemo(() => viewOf(analysis, tab), [analysis, tab]);
  const [lastGood, setLastGood] = useState(view);
  if (view && view !== lastGood) setLastGood(view);
  const drawn = view ?? lastGood;
  if (!drawn) return <p className="empty">Causes and effects are drawn once the model has no errors.</p>;
  return <PlacedSheet tab={tab} analysis={analysis} view={drawn} />;
}

function PlacedSheet({ tab, analysis, view }: { tab: Tab; analysis: Analysis; view: View }): ReactNode {
  const positions = usePositions(view.diagram, view.stored);
  if (!positions) return null;
  const { diagram } = view;
  return (
    <ReactFlowProvider>
      {tab === 'gates' && <LogicFlow analysis={analysis} diagram={diagram} positions={positions} />}
      {typeof tab === 'number' && (
        <MachineFlow tab={tab} machine={machinesOf(analysis)[tab]} diagram={diagram} positions={positions} />
      )}
      {tab === 'overview' && (
        <Flow
          tab={tab}
          name="overview"
          diagram={diagram}
          positions={positions}
          painter={paintOf}
          move={(moved) => moveNodes({ diagram, positions: moved })}
        />
      )}
    </ReactFlowProvider>
  );
}
