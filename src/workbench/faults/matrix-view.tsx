import type { ReactNode } from 'react';
import { MATRIX_LEGEND } from '../../suites/describe-faults.ts';
import type { Suite } from '../../suites/suite.ts';
import { LongList } from '../results/long-list.tsx';
import { widthOf } from '../results/trace-cells.ts';
import { showFault } from '../store/playback.ts';

const LOOKS: Record<string, string | undefined> = { x: 'reveals', '?': 'may-reveal' };
const MOST_NAMED = 8;

/** A row for each fault, and a column for each test. */
export function MatrixView({
  suite: { matrix, goals },
  current,
}: {
  suite: Suite;
  current: number;
}): ReactNode {
  if (!matrix) return <p className="empty">The matrix follows when the search has ended.</p>;
  const isNamed = matrix.length <= MOST_NAMED;
  const faultWidth = widthOf(['fault', ...goals.map(({ name }) => name)]);
  const testWidths = matrix.map(({ test }) => (isNamed ? widthOf([test]) : undefined));
  const header = (
    <>
      <span role="columnheader" style={faultWidth}>
        fault
      </span>
      {matrix.map(({ test }, i) => (
        <span key={i} role="columnheader" title={test} style={testWidths[i]}>
          {isNamed ? test : i + 1}
        </span>
      ))}
    </>
  );
  const row = (index: number): ReactNode => (
    <>
      <span role="rowheader" title={goals[index].name} style={faultWidth}>
        {goals[index].name}
      </span>
      {matrix.map(({ verdicts }, i) => (
        <span key={i} role="gridcell" className={LOOKS[verdicts[index]]} style={testWidths[i]}>
          {verdicts[index]}
        </span>
      ))}
    </>
  );
  return (
    <>
      <small className="summary legend">{MATRIX_LEGEND}</small>
      <LongList
        className="matrix"
        label="Fault matrix"
        count={goals.length}
        current={current}
        choose={(index) => showFault(goals[index].name)}
        header={header}
        row={row}
      />
    </>
  );
}
