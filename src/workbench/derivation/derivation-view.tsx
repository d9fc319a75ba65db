import { LoaderCircle, Undo2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { DeriveResult } from '../../jobs/derive.ts';
import { type Derivation, derivable, describeStanding } from '../../suites/derivation/derivation.ts';
import {
  DERIVATION_FORMATS,
  derivationFile,
  type DerivationFormat,
} from '../../suites/derivation/formats.ts';
import { FlawNote } from '../results/flaw-note.tsx';
import { Reason } from '../results/reason.tsx';
import { Menu, Toggles } from '../shell/controls.tsx';
import { download } from '../shell/download.ts';
import { Choice, type Option, plainOptions } from '../shell/fields.tsx';
import { deriveFor, undoChoice, useDerivation } from '../store/derivation.ts';
import { useDocument } from '../store/document.ts';
import { useResults } from '../store/results.ts';
import { type Job, useJob } from '../workers/use-job.ts';
import { derivationWorker } from '../workers/workers.ts';
import { Lines } from './lines.tsx';
import { NextChoice } from './next-choice.tsx';
import './derivation.css';

const SECONDS = 60;
const PAUSE_MS = 50;

const MODES: Option<'search' | 'hand'>[] = [
  ['search', 'Automatic'],
  ['hand', 'By hand'],
];

export function DerivationView(): ReactNode {
  const model = useDocument(({ shown }) => shown.model);
  const { goal: wanted, isByHand, moves, ending } = useDerivation();
  const { goals, goal } = useMemo(() => {
    const names = model ? derivable(model) : [];
    return { goals: names, goal: wanted !== undefined && names.includes(wanted) ? wanted : names.at(0) };
  }, [model, wanted]);
  const job = useMemo((): Job<DeriveResult> | undefined => {
    if (!model || goal === undefined) return undefined;
    return (jobs) =>
      jobs.derive({ model, goal, timeoutSeconds: SECONDS, ...(isByHand && { moves, ending }) });
  }, [model, goal, isByHand, moves, ending]);
  const { result, error, isRunning } = useJob(derivationWorker, job, PAUSE_MS);
  const [chosenBranch, setBranch] = useState(0);
  const flaw = useResults(({ generated }) => generated?.flaw);
  if (flaw) return <FlawNote diagnostic={flaw.diagnostic} />;
  if (goal === undefined) {
    return (
      <p className="empty">
        {model
          ? 'Add a goal or an operation, and its derivation shows here.'
          : 'Tests are derived once the model has no errors.'}
      </p>
    );
  }

  const derivation = result?.status === 'derived' ? result : undefined;
  const branches = derivation?.branches ?? [];
  const branch = Math.min(chosenBranch, branches.length - 1);
  const remainder = isByHand ? branches.at(0)?.remainder : undefined;
  return (
    <div className="pane derivation" aria-busy={isRunning}>
      <div className="bar plain">
        <Choice label="Goal to derive" value={goal} options={plainOptions(goals)} choose={deriveFor} />
        <Toggles
          label="How to derive"
          value={isByHand ? 'hand' : 'search'}
          options={MODES}
          choose={(mode) => useDerivation.setState({ isByHand: mode === 'hand' })}
        />
        {isByHand && (
          <button disabled={moves.length === 1 && ending === 'open'} onClick={undoChoice}>
            <Undo2 size={14} aria-hidden /> Undo the choice
          </button>
        )}
        {branches.length > 1 && (
          <Choice
            label="Branch"
            value={String(branch)}
            options={branches.map((_, i): Option => [String(i), `Branch ${i + 1} of ${branches.length}`])}
            choose={(text) => setBranch(Number(text))}
          />
        )}
        <span className="standing" role="status">
          {isRunning ? (
            <LoaderCircle className="spinner" size={15} aria-label="Deriving" />
          ) : (
            derivation && describeStanding(derivation)
          )}
        </span>
        {derivation && <SaveMenu derivation={derivation} />}
      </div>
      <div className="split">
        <div className="pane">
          {derivation && <Lines derivation={derivation} branch={branches[branch]} followsEnd={isByHand} />}
          {result && result.status !== 'derived' && (
            <div className="summary">
              <Reason {...result.reason} />
            </div>
          )}
          {error && <p className="empty">The derivation failed, through no fault of the model: {error}</p>}
        </div>
        {remainder && <NextChoice derivation={derivation!} remainder={remainder} isWaiting={isRunning} />}
      </div>
    </div>
  );
}

function SaveMenu({ derivation }: { derivation: Derivation }): ReactNode {
  const items = Object.entries(DERIVATION_FORMATS).map(([format, { label }]) => ({
    label,
    run(): void {
      const { path, text } = derivationFile(derivation, format as DerivationFormat);
      download(path, text);
    },
  }));
  return (
    <Menu items={items}>
      <button>Save the derivation</button>
    </Menu>
  );
}
