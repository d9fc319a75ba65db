import { Check, Undo2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { addDeclaration } from '../../language/edits/declarations.ts';
import { removeStatement } from '../../language/edits/text.ts';
import { writeKeptTest } from '../../language/printer/kept-test.ts';
import { declarationsOf } from '../../language/syntax/tree.ts';
import { describeStanding, NO_WITNESS } from '../../suites/describe.ts';
import { succeeds, unusedName } from '../canvas/commands.ts';
import { useDocument } from '../store/document.ts';
import { type Generated, useIsStale } from '../store/results.ts';
import { showRefinement } from '../store/selection.ts';

/** How a test in real time stands, and the user's verdict on it, which the model's text keeps. */
export function Review({ generated, test: position }: { generated: Generated; test: number }): ReactNode {
  const { model, suite, traces } = generated;
  const test = suite.tests[position];
  const [goal] = test.covers;
  const isStale = useIsStale();
  const { entry, context } = useDocument((state) => state.shown);
  const acceptance = declarationsOf(entry.declarations, 'test').find(
    ({ name }) => name.text === test.accepted,
  );

  function record(verdict: 'accepted' | 'rejected'): void {
    const name = unusedName(`${goal.replaceAll('.', '_')}_${verdict}`);
    const text = writeKeptTest(model, context.root, name, traces[position], { verdict, goal });
    succeeds((file) => addDeclaration(file, 'test', text));
  }

  return (
    <>
      <small className="standing" title={test.witnessed ? undefined : NO_WITNESS}>
        {describeStanding(test)}
        {!test.witnessed && ' (which is no proof that it is spurious)'}
      </small>
      {test.abstract && <button onClick={showRefinement}>Refine</button>}
      {acceptance && (
        <button disabled={isStale} onClick={() => succeeds((file) => removeStatement(file, acceptance))}>
          <Undo2 size={14} aria-hidden />
          Withdraw
        </button>
      )}
      {!test.accepted && model.goals.some(({ name }) => name === goal) && (
        <>
          <button
            disabled={isStale}
            title="Keep this test, whatever else is found"
            onClick={() => record('accepted')}
          >
            <Check size={14} aria-hidden />
            Accept
          </button>
          <button
            disabled={isStale}
            title="It is not plausible: offer another"
            onClick={() => record('rejected')}
          >
            <X size={14} aria-hidden />
            Reject
          </button>
        </>
      )}
    </>
  );
}
