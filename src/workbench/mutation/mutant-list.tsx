import { type ReactNode, useMemo, useState } from 'react';
import type { Scoring } from '../../jobs/mutation-result.ts';
import { quoted } from '../../model/wording.ts';
import { OUTCOMES, STATUS_WORDS, STATUSES } from '../../suites/mutation.ts';
import { LongList } from '../results/long-list.tsx';
import { Mark } from '../results/outcome-mark.tsx';
import { PlaceLink } from '../results/reason.tsx';

/** Every mutant, the survivors first. */
export function MutantList({ scoring: { suite, spans } }: { scoring: Scoring }): ReactNode {
  const { mutants } = suite.mutation;
  const order = useMemo(
    () => STATUSES.flatMap((status) => [...mutants.keys()].filter((i) => mutants[i].status === status)),
    [mutants],
  );
  const [current, setCurrent] = useState(-1);
  function row(index: number): ReactNode {
    const { name, status, test, reason } = mutants[order[index]];
    return (
      <>
        <span role="gridcell" className="inline">
          <Mark outcome={OUTCOMES[status]} label={STATUS_WORDS[status]} />
          <PlaceLink span={spans[order[index]]} />
        </span>
        <span role="gridcell">{name}</span>
        <small role="gridcell">
          {STATUS_WORDS[status]}
          {test && ` by ${quoted(test)}`}
          {reason && index === current && `. ${reason}`}
        </small>
      </>
    );
  }
  return <LongList label="Mutants" count={order.length} current={current} choose={setCurrent} row={row} />;
}
