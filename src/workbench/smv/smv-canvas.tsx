import { Tabs } from 'radix-ui';
import { type ReactNode, useMemo } from 'react';
import type { SmvFile } from '../../formats/smv/read.ts';
import type { Signal } from '../../formats/smv/signals.ts';
import type { Model } from '../../model/model.ts';
import { countOf, quoted } from '../../model/wording.ts';
import { ErrorBanner } from '../canvas/canvas.tsx';
import { paintOf } from '../canvas/paint.ts';
import { Choice, type Option } from '../shell/fields.tsx';
import { useDocument } from '../store/document.ts';
import { dependencyDiagram, scopesOf } from './dependencies.ts';
import { FixedSheet } from '../canvas/fixed-sheet.tsx';
import { StatesSheet, whyUndrawn } from './states-sheet.tsx';
import { useSmvView } from './view.ts';

export default function SmvCanvas(): ReactNode {
  const { model, smv } = useDocument((state) => state.shown);
  if (!model || !smv) return <p className="empty">The file is drawn once it has no errors.</p>;
  return <Diagrams model={model} smv={smv} />;
}

function optionFor(signal: Signal): Option {
  const obstacle = whyUndrawn(signal);
  return [signal.name, obstacle ? `${signal.name} (${obstacle})` : signal.name];
}

function Diagrams({ model, smv: { signals } }: { model: Model; smv: SmvFile }): ReactNode {
  const view = useSmvView();
  const scopes = useMemo(() => scopesOf(signals), [signals]);
  const scope = scopes.includes(view.scope) ? view.scope : '';
  const stateful = signals.filter((each) => !whyUndrawn(each));
  const signal =
    signals.find(({ name }) => name === view.variable) ??
    stateful.find(({ type }) => type.kind === 'enum') ??
    stateful.at(0);
  const obstacle = signal ? whyUndrawn(signal) : undefined;
  return (
    <Tabs.Root
      className="pane"
      value={view.tab}
      onValueChange={(tab) => useSmvView.setState({ tab: tab as typeof view.tab })}
    >
      <div className="bar">
        <Tabs.List className="tabs" aria-label="Diagrams">
          <Tabs.Trigger value="dependencies">Dependencies</Tabs.Trigger>
          <Tabs.Trigger value="states">States</Tabs.Trigger>
        </Tabs.List>
        {view.tab === 'states' && signal && (
          <Choice
            label="Variable whose states are drawn"
            value={signal.name}
            options={signals.map(optionFor)}
            choose={(variable) => useSmvView.setState({ variable })}
          />
        )}
        {view.tab === 'dependencies' && scopes.length > 0 && (
          <Choice
            label="Part in view"
            value={scope}
            options={[['', 'main'], ...scopes.map((each): Option => [each, each.slice(0, -1)])]}
            choose={(chosen) => useSmvView.setState({ scope: chosen })}
          />
        )}
      </div>
      <ErrorBanner />
      <Tabs.Content className="fill" value="dependencies" tabIndex={-1}>
        <Dependencies key={scope} model={model} signals={signals} scope={scope} />
      </Tabs.Content>
      <Tabs.Content className="fill" value="states" tabIndex={-1}>
        {signal && !obstacle ? (
          <StatesSheet key={signal.name} name={signal.name} />
        ) : (
          <p className="empty">
            {signal ? `${quoted(signal.name)} is ${obstacle}.` : 'There is no state variable.'}
          </p>
        )}
      </Tabs.Content>
    </Tabs.Root>
  );
}

function Dependencies({
  model,
  signals,
  scope,
}: Pick<SmvFile, 'signals'> & { model: Model; scope: string }): ReactNode {
  const { diagram, hidden } = useMemo(
    () => dependencyDiagram(model, signals, scope),
    [model, signals, scope],
  );
  const note =
    hidden > 0
      ? `${countOf(hidden, 'more node')} would not fit. The inspector lists what each variable depends on.`
      : undefined;
  return <FixedSheet name="dependencies" diagram={diagram} painter={paintOf} note={note} />;
}
