import { type ReactNode, useMemo, useState } from 'react';
import type { Model } from '../../model/model.ts';
import { quoted } from '../../model/wording.ts';
import { describeChanges, describeStimulus } from '../../suites/describe.ts';
import { rowsOfDiagnosis } from '../../suites/describe-faults.ts';
import type { Suite } from '../../suites/suite.ts';
import { LongList } from '../results/long-list.tsx';

const INDENT = 14;

/** Which test to run next, down to the fault. The chosen test shows its steps. */
export function DiagnosisView({
  model,
  suite: { diagnosis, tests },
}: {
  model: Model;
  suite: Suite;
}): ReactNode {
  const rows = useMemo(() => (diagnosis ? rowsOfDiagnosis(diagnosis) : []), [diagnosis]);
  const [current, setCurrent] = useState(-1);
  if (!diagnosis) return <p className="empty">The diagnosis follows once every fault is decided.</p>;

  function row(index: number): ReactNode {
    const { node: position, depth, text } = rows[index];
    const node = diagnosis!.nodes[position];
    const shown =
      index === current && 'test' in node
        ? [...tests, ...diagnosis!.tests].filter(({ covers }) => covers[0] === node.test)
        : [];
    return (
      <div
        role="gridcell"
        style={{ paddingLeft: depth * INDENT }}
        className={'test' in node ? undefined : 'suspects'}
      >
        {text}
        {shown.map(({ name, expects, steps }) => (
          <ol key={name} start={0} aria-label={name}>
            {expects !== undefined && <small>It expects what {quoted(expects)} does.</small>}
            {steps.map((step, i) => (
              <li key={i}>
                <code>{describeStimulus(step)}</code> {describeChanges(model, step, steps[i - 1]).join('; ')}
              </li>
            ))}
          </ol>
        ))}
      </div>
    );
  }
  return (
    <LongList
      className="diagnosis"
      label="Diagnosis"
      count={rows.length}
      current={current}
      choose={setCurrent}
      row={row}
    />
  );
}
