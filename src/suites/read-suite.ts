import { JsonPlace, parseJson } from '../formats/json/places.ts';
import { fields, isObject, listOf, oneOf, optional, rejectMisshapen, TEXT } from '../formats/json/shapes.ts';
import { problem } from '../language/problem.ts';
import type { SourceFile } from '../language/syntax/tree.ts';
import { AMOUNT, FLAG, STEP_FIELDS } from './step-shape.ts';
import { type Suite, SUITE_FORMAT } from './suite.ts';

const PACE = optional(fields({ within: AMOUNT, every: AMOUNT }));

const SUITE = fields({
  model: TEXT,
  goals: listOf(
    fields({
      name: TEXT,
      kind: TEXT,
      status: oneOf('covered', 'unreachable', 'undecided'),
      certainty: optional(TEXT),
      reason: optional(TEXT),
      ways: optional(listOf(fields({ way: TEXT, reason: optional(TEXT) }))),
      requirements: optional(listOf(TEXT)),
    }),
  ),
  tests: listOf(
    fields({
      name: TEXT,
      covers: listOf(TEXT, 1),
      branch: AMOUNT,
      way: optional(TEXT),
      certainty: optional(TEXT),
      accepted: optional(TEXT),
      never: optional(TEXT),
      abstract: FLAG,
      sampling: PACE,
      latency: PACE,
      steps: listOf(fields(STEP_FIELDS), 1),
    }),
  ),
});

/** A suite from its JSON. It throws a problem if that is none. */
export function readSuite(source: SourceFile): Suite {
  const json = parseJson(source);
  const place = new JsonPlace(source);
  if (!isObject(json) || json.generator !== 'telltale') {
    throw problem('suite', place, 'This is not a suite of Telltale’s.');
  }
  if (json.format !== SUITE_FORMAT) {
    throw problem('suite', place.at('format'), 'This suite is from another version of Telltale.');
  }
  rejectMisshapen(source, json, SUITE, 'suite');
  return json as unknown as Suite;
}
