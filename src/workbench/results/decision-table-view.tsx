import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactNode, useMemo, useRef, useState } from 'react';
import {
  columnsOf,
  type DecisionTable,
  describePair,
  isPairGoal,
  type PairReport,
  summarisePairs,
} from '../../suites/decision-table.ts';
import { countOf } from '../../model/wording.ts';
import { forgetCausesSetByHand, useCauses } from '../store/causes.ts';
import { chosenTest, showTest, usePlayback } from '../store/playback.ts';
import type { Generated } from '../store/results.ts';
import { Reason } from './reason.tsx';
import './decision-table.css';

/** Of a larger table, only the columns of the chosen pair are shown at first. */
const MOST_CELLS = 12_000;

const ROW_HEIGHT = 21;

interface Props {
  generated: Generated;
  table: DecisionTable;
  /** The position of the chosen pair among the suite's goals. */
  goal: number;
  pair: PairReport;
}

/** It has many cells, which a keystroke must not draw again. */
export const DecisionTableView = memo(Decisions);

function Decisions({ generated, table, goal, pair }: Props): ReactNode {
  const { suite, places } = generated;
  const { causes, effects, columnCount } = table;
  const source = usePlayback((state) => state.source);
  const isSetByHand = useCauses(({ byHand }) => byHand !== undefined);
  const tests = useMemo(() => columnsOf(suite, table), [suite, table]);
  const summary = useMemo(
    () =>
      summarisePairs(
        suite.goals.filter(isPairGoal).map((each) => each.pair),
        columnCount,
      ),
    [suite, columnCount],
  );
  const [wantsAll, setWantsAll] = useState(false);
  const isCut = !wantsAll && columnCount * (causes.length + effects.length) > MOST_CELLS;
  const showing = pair.columns?.map((number) => number - 1) ?? [];
  const columns = isCut ? showing : [...tests.keys()];
  const current = isSetByHand ? -1 : tests.indexOf(suite.tests[chosenTest(generated, source).test]);

  const rows = [...causes, ...effects];
  const scroller = useRef<HTMLDivElement>(null);
  const inView = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
    useFlushSync: false,
  }).getVirtualItems();
  const above = inView.at(0)?.start ?? 0;
  const below = rows.length * ROW_HEIGHT - (inView.at(-1)?.end ?? 0);
  const longestName = Math.max(...rows.map((row) => row.name.length));

  /** A test is reached through one of its goals, and the chosen one stays if it can. */
  function choose(column: number): void {
    const { covers } = tests[column];
    const name = showing.includes(column) ? suite.goals[goal].name : covers[0];
    showTest(name, tests.filter((test) => test.covers.includes(name)).indexOf(tests[column]) + 1);
    forgetCausesSetByHand();
  }

  function rowAt(index: number): ReactNode {
    const { name, values } = rows[index];
    const kind = index < causes.length ? 'cause' : 'effect';
    const isOfPair = [pair.cause, pair.effect, ...(pair.companions ?? [])].includes(name);
    return (
      <tr key={name} className={kind} aria-rowindex={index + 2}>
        <th scope="row">{name}</th>
        {columns.map((column) => (
          <td
            key={column}
            className={`${values[column]}${column === current ? ' current' : ''}`}
            onClick={() => choose(column)}
          >
            {isOfPair && showing.includes(column) ? (
              <mark>{letterOf(values[column])}</mark>
            ) : (
              letterOf(values[column])
            )}
          </td>
        ))}
      </tr>
    );
  }

  const { name, reason } = suite.goals[goal];
  return (
    <div className="decisions">
      <div className="scroll" ref={scroller}>
        <table aria-label="Decision table" aria-rowcount={rows.length + 1} style={{ marginBlockEnd: below }}>
          <thead>
            <tr aria-rowindex={1}>
              <th scope="col" style={{ minWidth: `${longestName}ch` }}>
                Column
              </th>
              {columns.map((column) => (
                <th key={column} scope="col" className={column === current ? 'current' : undefined}>
                  <button
                    aria-label={tests[column].name}
                    aria-pressed={column === current}
                    onClick={() => choose(column)}
                  >
                    {column + 1}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {above > 0 && <tr aria-hidden style={{ height: above }} />}
            {inView.map(({ index }) => rowAt(index))}
          </tbody>
        </table>
      </div>
      <aside className="scroll" aria-label="The chosen pair">
        <p>
          <b>{name}</b>: {describePair(pair)}
        </p>
        {reason && <Reason text={reason} causes={places[goal].causes} />}
        <small>{summary} Click a column to see it on the graph.</small>
        {isCut && (
          <button onClick={() => setWantsAll(true)}>Show all {countOf(columnCount, 'column')}</button>
        )}
      </aside>
    </div>
  );
}

function letterOf(value: boolean): string {
  return value ? 'T' : 'F';
}
