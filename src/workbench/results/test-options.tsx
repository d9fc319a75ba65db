import type { ReactNode } from 'react';
import { CRITERIA, type Criterion } from '../../suites/criteria.ts';
import { Choice, type Option, TextField } from '../shell/fields.tsx';
import { useDocument } from '../store/document.ts';
import { changeTestOptions, useResults } from '../store/results.ts';

const COUNTS = [1, 2, 3, 5, 10, 20, 50].map((count): Option => [
  String(count),
  count === 1 ? 'One test a goal' : `${count} tests a goal`,
]);
const COVERS = Object.entries(CRITERIA).map(
  ([name, { label }]) => [name, `Cover ${label}`] as Option<Criterion>,
);
const VALUES: Option<'middle' | 'boundary'>[] = [
  ['middle', 'Middle values'],
  ['boundary', 'Boundary values'],
];

/** Which tests are wanted beside the shortest one for each goal. */
export function TestOptions(): ReactNode {
  const { cover, count = 1, seed, values = 'middle' } = useResults((state) => state.options);
  const model = useDocument(({ shown }) => shown.model);
  if (model?.allowsDeadlock) return null;
  if (model?.timing !== 'real-time') {
    return (
      <label className="inline">
        <input
          type="checkbox"
          checked={cover === 'transitions'}
          onChange={({ target }) => changeTestOptions({ cover: target.checked ? 'transitions' : undefined })}
        />
        Cover every transition
      </label>
    );
  }

  function commitSeed(text: string): string | undefined {
    if (!/^\d{0,9}$/.test(text)) return 'Up to nine digits.';
    changeTestOptions({ seed: text === '' ? undefined : Number(text) });
    return undefined;
  }
  return (
    <div className="test-options">
      <Choice
        label="Tests for each goal"
        value={String(count)}
        options={COUNTS}
        choose={(text) => changeTestOptions({ count: Number(text) })}
      />
      <TextField
        label="Seed"
        title="With a seed, the tests are drawn at random"
        placeholder="Shortest first, or a seed"
        value={String(seed ?? '')}
        commit={commitSeed}
      />
      <Choice
        label="Coverage"
        value={cover ?? ''}
        options={[['', 'Only the goals'], ...COVERS]}
        choose={(name) => changeTestOptions({ cover: name || undefined })}
      />
      {model.variables.some(({ role, type }) => role === 'input' && type.kind === 'quantity') && (
        <Choice
          label="Values of inputs"
          value={values}
          options={VALUES}
          choose={(which) => changeTestOptions({ values: which })}
        />
      )}
    </div>
  );
}
