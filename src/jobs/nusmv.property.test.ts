import { describe, expect, test } from 'vitest';
import { seeded } from '../engines/testing/seeded.ts';
import { randomSmv } from '../formats/smv/testing/random-smv.ts';
import { answersOfNusmv, ourAnswers } from './testing/smv-answers.ts';
import { inMain, MEANINGS, REFUSALS } from './testing/smv-cases.ts';

const { NUSMV } = process.env;
const MODELS = Number(process.env.MODELS ?? 200);

/** Without a fair path, NuSMV calls every temporal property true, and its COMPUTE means nothing. */
function comparable({ refusal, states, answers }, isVacuous) {
  if (refusal !== undefined) return 'refused';
  const kinds = ['invariant', 'ctl', 'ltl', ...(isVacuous ? [] : ['compute'])];
  const ofKind = (kind) => answers.filter((each) => each.kind === kind);
  return { states, answers: kinds.flatMap(ofKind).map(({ answer }) => answer.replace('vacuous', 'holds')) };
}

/** Returns the kinds of answer that were compared. */
function expectAgreement(text) {
  const theirs = answersOfNusmv(NUSMV, text);
  // NuSMV's tableau sees a division by zero in `1 / (abs(x) + 1)`, which its other checks accept.
  if (!theirs || /Division by zero\s+Ltl_/.test(theirs.refusal)) return [];
  const ours = ourAnswers(text);
  const outcomes = ours.answers?.map(({ answer }) => answer) ?? ['refused'];
  const isVacuous = outcomes.includes('vacuous');
  expect(comparable(ours, isVacuous), `${text}\n${ours.refusal ?? theirs.refusal ?? ''}`).toEqual(
    comparable(theirs, isVacuous),
  );
  return outcomes;
}

describe.runIf(NUSMV)('NuSMV', () => {
  test.each(MEANINGS)('agrees: %s', (_, text) => {
    expect(expectAgreement(inMain(text))).not.toEqual([]);
  });

  test.each(REFUSALS)('refuses %s', (text) => {
    expect(answersOfNusmv(NUSMV, inMain(text))).toHaveProperty('refusal');
  });

  test('agrees on random files', () => {
    const outcomes = Array.from({ length: MODELS }, (_, seed) =>
      expectAgreement(randomSmv(seeded(seed))),
    ).flat();
    expect(outcomes).toEqual(
      expect.arrayContaining(['holds', 'fails', 'vacuous', 'refused', 'infinity', '1']),
    );
  });
});
