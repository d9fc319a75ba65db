import { type ReactNode, useMemo, useState } from 'react';
import type { Solution, SolveRequest, SolveResult } from '../../jobs/solve.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { describePlace } from '../../model/diagnostic.ts';
import { countOf, withCommas } from '../../model/wording.ts';
import { Modal } from '../shell/modal.tsx';
import { showFormula } from '../store/formula.ts';
import { type Job, useJob } from '../workers/use-job.ts';
import { formulaWorker } from '../workers/workers.ts';
import './formula-dialog.css';

const VERDICTS = { true: 'The formula is true.', false: 'The formula is false.', undecided: 'Undecided.' };
const STRATEGIES = {
  checked: 'The winning strategy was checked against the clauses.',
  unchecked: 'No winning strategy was checked within the limits.',
};
const SYMBOLS = { exists: '∃', forall: '∀' };

function jobFor(request: SolveRequest): Job<SolveResult> {
  return (jobs) => jobs.solve(request);
}

/** Solves a QDIMACS file for as long as it is open. */
export default function FormulaDialog({ source }: { source: SourceFile }): ReactNode {
  const [request, setRequest] = useState<SolveRequest | undefined>({ source });
  const job = useMemo(() => request && jobFor(request), [request]);
  const { result, error, isRunning } = useJob(formulaWorker, job, 0);
  const solution = result?.solution;
  return (
    <Modal title={source.path} className="formula" close={() => showFormula(undefined)}>
      <div className="findings">
        <div className="inline">
          <b role="status">
            {solution && `${VERDICTS[solution.verdict]} `}
            {isRunning && (solution ? 'Checking a strategy…' : 'Solving…')}
            {!request && !solution && 'Stopped.'}
            {(error ?? (result && !solution)) && (error ?? 'The file cannot be read.')}
          </b>
          {isRunning && <button onClick={() => setRequest(undefined)}>Stop</button>}
          {!request && !solution && <button onClick={() => setRequest({ source })}>Solve again</button>}
          {!isRunning && solution?.strategy === 'unchecked' && (
            <button onClick={() => setRequest({ source, certify: true })}>Check a strategy</button>
          )}
        </div>
        {result?.diagnostics.map(({ span, message }) => (
          <p key={message} role="alert">
            {describePlace(span)}: {message}
          </p>
        ))}
        {solution && <Details solution={solution} />}
      </div>
    </Modal>
  );
}

function Details({ solution }: { solution: Solution }): ReactNode {
  const { strategy, reason, variables, clauses, prefix, assignment } = solution;
  const blocks = prefix.map((block) => `${SYMBOLS[block.quantifier]}${withCommas(block.variables)}`);
  return (
    <>
      <p>{strategy ? STRATEGIES[strategy] : reason}</p>
      <dl>
        <dt>Size</dt>
        <dd>
          {countOf(variables, 'variable')}, {countOf(clauses, 'clause')}
        </dd>
        <dt>Variables by block</dt>
        <dd>{blocks.join(' ') || 'None'}</dd>
        {strategy && blocks.length > 0 && (
          <>
            <dt>Winning first move</dt>
            <dd>{assignment ? <code>{assignment.join(' ')}</code> : 'None: the loser moves first.'}</dd>
          </>
        )}
      </dl>
    </>
  );
}
