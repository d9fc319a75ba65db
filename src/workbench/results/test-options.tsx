import type { ReactNode } from 'react';
import { causeGraphOf, isGraph } from '../../model/cause-graph.ts';
import { appliesTo, CRITERIA, type Criterion, type Layout, usualLayout } from '../../suites/criteria.ts';
import { Choice, type Option, TextField } from '../shell/fields.tsx';
import { useDocument } from '../store/document.ts';
import { changeTestOptions, coverageOf, useResults } from '../store/results.ts';
import { Reason } from './reason.tsx';

const COUNTS = [1, 2, 3, 5, 10, 20, 50].map((count): Option => [
  String(count),
  count === 1 ? 'One test a goal' : `${count} tests a goal`,
]);
const VALUES: Option<'middle' | 'boundary'>[] = [
  ['middle', 'Middle values'],
  ['boundary', 'Boundary values'],
];

const LAYOUTS: Option<Layout>[] = [
  ['tour', 'One long tour'],
  ['short', 'Short, independent tests'],
];

/** Which tests are wanted beside the shortest one for each goal. */
export function TestOptions(): ReactNode {
  const options = useResults((state) => state.options);
  const { count = 1, seed, values = 'middle' } = options;
  const model = useDocument(({ shown }) => shown.model);
  if (model?.allowsDeadlock) return null;
  const cover = model ? coverageOf(model, options) : options.cover;
  const timing = model?.timing ?? 'clocked';
  const hasHazard = model?.goals.some(({ kind }) => kind === 'hazard');
  const criteria = (Object.keys(CRITERIA) as Criterion[]).filter(
    (name) => appliesTo({ timing }, name) && (name !== 'hazards' || hasHazard),
  );
  const coverage = (
    <Choice
      label="Coverage"
      value={cover && criteria.includes(cover) ? cover : ''}
      options={[
        ['', 'Only the goals'],
        ...criteria.map((name): Option<Criterion> => [name, `Cover ${CRITERIA[name].label}`]),
      ]}
      choose={(name) => changeTestOptions({ cover: name || undefined })}
    />
  );
  if (model?.timing !== 'real-time') {
    const reading = model && cover === 'causes' ? causeGraphOf(model) : undefined;
    const layout = cover && criteria.includes(cover) ? usualLayout({ timing }, cover) : undefined;
    return (
      <>
        {coverage}
        {layout && (
          <Choice
            label="Kind of tests"
            value={options.tests ?? layout}
            options={LAYOUTS}
            choose={(tests) => changeTestOptions({ tests })}
          />
        )}
        {reading && !isGraph(reading) && <Reason {...reading} />}
      </>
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
      {coverage}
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
