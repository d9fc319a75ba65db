import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Calculation, Derivation } from '../../suites/derivation/derivation.ts';
import { rowsOf } from '../../suites/derivation/rows.ts';
import { LongList } from '../results/long-list.tsx';
import { Mark } from '../results/outcome-mark.tsx';

interface Props {
  derivation: Derivation;
  branch: Calculation;
  /** Until another is chosen, the last line is the one that is unfolded. */
  followsEnd: boolean;
}

/** One law a line. The chosen line, and each that fails, unfolds to what the solver was asked. */
export function Lines({ derivation, branch, followsEnd }: Props): ReactNode {
  const rows = useMemo(() => rowsOf(derivation, branch), [derivation, branch]);
  const [chosen, setChosen] = useState<{ index: number; of: Calculation }>();
  const current = chosen?.of === branch ? chosen.index : followsEnd ? rows.length - 1 : -1;

  function row(index: number): ReactNode {
    const { relation, law, contract, obligation, isProved, failure, known, weakest } = rows[index];
    const isUnfolded = index === current || !isProved;
    const Chevron = isUnfolded ? ChevronDown : ChevronRight;
    return (
      <>
        <code role="gridcell" className="relation">
          {relation}
        </code>
        <code role="gridcell" className="contract">
          {contract}
        </code>
        <span role="gridcell" className="law inline">
          <Mark outcome={isProved ? 'positive' : 'negative'} label={isProved ? 'proved' : 'fails'} />
          {law}
          <Chevron size={13} aria-hidden />
        </span>
        <span role="gridcell" className="weakest">
          {weakest && <small>wp </small>}
          <code>{weakest}</code>
        </span>
        {isUnfolded && (
          <div role="gridcell" className="obligation">
            <dl>
              <dt>{isProved ? 'proved' : 'refuted'}</dt>
              <dd>
                <code>{obligation}</code> {failure && <b>{failure}</b>}
              </dd>
              {known && <dt>known</dt>}
              {known && (
                <dd>
                  <code>{known}</code>
                </dd>
              )}
            </dl>
          </div>
        )}
      </>
    );
  }
  return (
    <LongList
      className="lines"
      label="Lines of the derivation"
      count={rows.length}
      current={current}
      choose={(index) => setChosen({ index, of: branch })}
      row={row}
    />
  );
}
