import type { ReactNode } from 'react';
import { analyse } from '../../language/analyse.ts';
import { readerOf } from '../../language/bundle.ts';
import { describePlace, isError } from '../../model/diagnostic.ts';
import { summariseFaults } from '../../suites/describe-faults.ts';
import { FileButton } from '../shell/controls.tsx';
import { changeFaultOptions, type Distinguished, useFaults } from '../store/faults.ts';
import { messageOf, notify } from '../store/notice.ts';
import { readModels } from '../store/read-file.ts';

async function compareWith(files: File[]): Promise<void> {
  try {
    const {
      bundles: [bundle],
    } = await readModels(files);
    const { model: other, diagnostics } = analyse(bundle, readerOf(bundle));
    const error = diagnostics.find(isError);
    if (error) throw new Error(`${describePlace(error.span)}: ${error.message}`);
    changeFaultOptions({ other });
  } catch (error) {
    notify(messageOf(error));
  }
}

/** What the model is told from. */
export function FaultOptions({
  distinguished: { model, suite },
}: {
  distinguished: Distinguished;
}): ReactNode {
  const { stuckAt = false, other } = useFaults((state) => state.options);
  if (other) {
    return <button onClick={() => changeFaultOptions({ other: undefined })}>Back to the faults</button>;
  }
  return (
    <>
      <small className="fault-summary">{summariseFaults(suite)}</small>
      {model.faults.length > 0 && (
        <label className="inline">
          <input
            type="checkbox"
            checked={stuckAt}
            onChange={({ target }) => changeFaultOptions({ stuckAt: target.checked })}
          />
          Add stuck-at faults
        </label>
      )}
      <FileButton multiple open={compareWith}>
        Compare with a file
      </FileButton>
    </>
  );
}
