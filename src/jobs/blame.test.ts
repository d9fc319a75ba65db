import { expect, test } from 'vitest';
import { describeEvidence, describeRecording, quoterOf } from '../suites/verdicts.ts';
import { checked, smvModelOf } from './testing/checked.ts';

const MODEL = `MODULE main VAR idle : boolean; n : 0..3; mode : {up, down}; row : array 0..6 of boolean;
ASSIGN init(n) := 0; next(n) := min(n + 1, 3); mode := up;
DEFINE safe := mode = down | n < 2; some := row[0] | row[1] | row[2] | row[3] | row[4] | row[5] | row[6];
`;

function failureOf(property) {
  const text = MODEL + property;
  const model = smvModelOf(text);
  const [{ evidence }] = checked(model).verdicts;
  return { model, evidence, quote: quoterOf([{ path: 'model.smv', text }]) };
}

test.each([
  ['INVARSPEC safe', 'In step 2, ‘safe’ is false. There, mode is up and n is 2.', 2],
  ['INVARSPEC idle', 'In step 0, ‘idle’ is false.', 1],
  ['INVARSPEC some', 'In step 0, ‘some’ is false.', 7],
  ['INVARSPEC next(n) = n', 'In step 0, ‘next(n) = n’ is false.', 1],
])(
  'the blame of %s names the values that it reads, if they are few and of one state',
  (property, words, count) => {
    const { model, evidence, quote } = failureOf(property);
    expect(describeEvidence(model, evidence, quote)).toBe(words);
    expect(evidence.blame.reads).toHaveLength(count);
  },
);

test('a recorded run that breaks nothing that is judged is no good news', () => {
  const { model, evidence, quote } = failureOf('SPEC AG safe');
  expect(describeRecording(model, { run: evidence, broken: [] }, quote)).toMatchObject({
    outcome: 'neutral',
    notes: ['CTL is not judged on a single run.'],
  });
});
