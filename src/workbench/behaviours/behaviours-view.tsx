import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { countOf } from '../../model/wording.ts';
import { PlaceLink, Reason } from '../results/reason.tsx';
import { Toggles } from '../shell/controls.tsx';
import { Choice, type Option, plainOptions } from '../shell/fields.tsx';
import {
  cancelSimulation,
  changeSimulation,
  optionsFor,
  overtakeSimulation,
  simulateAnew,
  type Simulated,
  useBehaviours,
} from '../store/behaviours.ts';
import { useDocument } from '../store/document.ts';
import { showTab } from '../store/playback.ts';
import { meaningOf } from '../store/meaning.ts';
import { GraphView } from './graph-view.tsx';
import { TreeView } from './tree-view.tsx';
import './behaviours.css';

function jumpOptions(noun: string): Option[] {
  return [0, 1, 2, 3, 4].map((count) => [
    String(count),
    count === 0 ? 'No interference' : `Up to ${countOf(count, noun)}`,
  ]);
}

export function BehavioursView(): ReactNode {
  const { simulated, isRunning } = useBehaviours();
  const meaning = useDocument(({ analysis }) => meaningOf(analysis));
  const hasErrors = useDocument(({ analysis }) => !analysis.model);
  const isStale = simulated?.meaning !== meaning;
  useEffect(() => {
    if (!isStale) return undefined;
    const timer = setTimeout(simulateAnew, overtakeSimulation());
    return () => clearTimeout(timer);
  }, [isStale, meaning]);

  if (!simulated && hasErrors) {
    return (
      <div className="empty">
        There are behaviours once the model has no errors.
        <button onClick={() => showTab('problems')}>Show the problems</button>
      </div>
    );
  }
  return (
    <div className="pane">
      <div className="bar plain options">
        {simulated && <Options simulated={simulated} />}
        <span className="status inline" role="status">
          {isRunning && (
            <span className="inline">
              <LoaderCircle className="spinner" size={15} aria-hidden />
              Simulating
              <button onClick={cancelSimulation}>Cancel</button>
            </span>
          )}
          {!isRunning && isStale && (
            <span className="inline">
              {simulated && 'These are the behaviours of an older text.'}
              {!hasErrors && <button onClick={simulateAnew}>Simulate again</button>}
            </span>
          )}
        </span>
      </div>
      <div className={isStale ? 'fill stale' : 'fill'}>{simulated && <Outcome simulated={simulated} />}</div>
    </div>
  );
}

function Options({ simulated: { model } }: { simulated: Simulated }): ReactNode {
  const { options: chosen, goal = '' } = useBehaviours();
  const options = optionsFor(model, chosen);
  const goals = model.goals.map(({ name }) => name);
  const canJump =
    model.actions.length > 0 ||
    model.variables.some(({ role }) => role === 'input' || role === 'uncontrolled');
  return (
    <>
      {model.timing !== 'durations' && (
        <Toggles
          label="Look of the behaviours"
          value={options.graph ? 'Graph' : 'Tree'}
          options={plainOptions(['Tree', 'Graph'])}
          choose={(look) => changeSimulation({ graph: look === 'Graph' })}
        />
      )}
      {!options.graph && goals.length > 0 && (
        <Choice
          label="Filter by goal"
          value={goals.includes(goal) ? goal : ''}
          options={[
            ['', 'All behaviours'],
            ...goals.map((name): Option => [name, `Those that reach ${name}`]),
          ]}
          choose={(name) => useBehaviours.setState({ goal: name })}
        />
      )}
      {!options.graph && model.timing !== 'clocked' && canJump && (
        <Choice
          label="Jumps"
          value={String(options.jumps)}
          options={jumpOptions(model.timing === 'durations' ? 'move' : 'jump')}
          choose={(jumps) => changeSimulation({ jumps: Number(jumps) })}
        />
      )}
      {!options.graph && model.timing === 'real-time' && (
        <label className="inline">
          <input
            type="checkbox"
            checked={options.newLandmarks}
            onChange={({ target }) => changeSimulation({ newLandmarks: target.checked })}
          />
          New landmarks
        </label>
      )}
    </>
  );
}

function Outcome({ simulated }: { simulated: Simulated }): ReactNode {
  const { obstacle, flaw, graph } = simulated;
  if (!obstacle && !flaw) {
    return graph ? <GraphView simulated={simulated} graph={graph} /> : <TreeView simulated={simulated} />;
  }
  return (
    <div className="empty">
      <div className="note error">
        {obstacle ? (
          <Reason {...obstacle} />
        ) : (
          <>
            {flaw!.diagnostic.message} <PlaceLink span={flaw!.diagnostic.span} />
          </>
        )}
      </div>
    </div>
  );
}
