import { type ReactNode, useMemo, useState } from 'react';
import type { Probe } from '../../jobs/distinguish.ts';
import type { Model } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { codeOf, valueOf } from '../../model/types.ts';
import { describeValues } from '../../suites/describe.ts';
import { branchFor, strategyBdd } from '../../suites/strategy.ts';
import type { Test } from '../../suites/suite.ts';
import { LaidOutPicture } from '../diagram/picture.tsx';
import { SlotField } from '../results/slot-field.tsx';
import { stepKeys } from '../results/step-keys.ts';
import { diagramOfBdd, pathsThrough } from './bdd-diagram.ts';

interface Props {
  model: Model;
  branches: Probe['branches'];
  tests: Test[];
  /** The branch in view, from 1. */
  number: number;
  choose: (number: number) => void;
}

/** A strategy of one step. Say what is seen, by a field or an arc, and the BDD lights the way to what to set. */
export function StrategyView({ model, branches, tests, number, choose }: Props): ReactNode {
  const [usesComplements, setComplements] = useState(false);
  const [typed, setTyped] = useState<ReadonlyMap<number, number>>();
  const bdd = useMemo(
    () => strategyBdd(model, branches, usesComplements),
    [model, branches, usesComplements],
  );
  const { diagram, answers } = useMemo(() => diagramOfBdd(model, bdd), [model, bdd]);
  const { state } = branches[number - 1].steps[0];
  const isTypedInView = typed && [number - 1, -1].includes(branchFor(branches, typed));
  const seen = isTypedInView
    ? typed
    : new Map(idsWithRole(model, 'uncontrolled').map((id) => [id, state[id]]));
  const branch = branchFor(branches, seen);

  function see(variable: number, code: number): void {
    const changed = new Map([...seen, [variable, code]]);
    setTyped(changed);
    if (branchFor(branches, changed) >= 0) choose(branchFor(branches, changed) + 1);
  }
  function chooseRow(index: number): void {
    setTyped(undefined);
    choose(index + 1);
  }
  return (
    <div className="split strategy">
      <div className="scroll play">
        <div className="inline" role="group" aria-label="What you see">
          <small>You see</small>
          {[...seen].map(([id, code]) => {
            const slot = model.variables[id];
            return (
              <SlotField
                key={id}
                slot={slot}
                value={valueOf(slot.type, code)}
                change={(value) => see(id, codeOf(slot.type, value))}
              />
            );
          })}
        </div>
        <p role="status" aria-label="What to set">
          {branch < 0 ? (
            'The test has no branch for that.'
          ) : (
            <b>Set {describeValues(tests[branch].steps[0].set)}</b>
          )}
        </p>
        <table
          aria-label="Strategy"
          tabIndex={0}
          onKeyDown={stepKeys('down', { count: tests.length, current: branch, choose: chooseRow })}
        >
          <thead>
            <tr>
              <th>See</th>
              <th>Set</th>
              <th>Expect</th>
            </tr>
          </thead>
          <tbody>
            {tests.map(({ name, steps: [{ given = {}, set, expect = {} }] }, i) => (
              <tr key={name} aria-selected={i === branch} onClick={() => chooseRow(i)}>
                {[given, set, expect].map((values, column) => (
                  <td key={column}>{describeValues(values)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="pane">
        <label className="inline complements">
          <input
            type="checkbox"
            checked={usesComplements}
            onChange={({ target }) => setComplements(target.checked)}
          />
          Complemented arcs
        </label>
        <LaidOutPicture
          label="The strategy as a BDD"
          diagram={diagram}
          lit={pathsThrough(bdd, seen)}
          chooseEdge={(id) => answers.has(id) && see(...answers.get(id)!)}
        />
      </div>
    </div>
  );
}
