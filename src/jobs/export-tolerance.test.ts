import { expect, test } from 'vitest';
import { play } from '../suites/testing/play-script.ts';
import { generated } from './testing/scripts.ts';

const probe = (near, far, tolerance) => `frozen var isFar: bool\noutput echo: 0..99\nvar done: bool
  init echo == 0 && !done
  operation Ping { do echo := isFar ? ${far} : ${near} }
  operation Go(far: bool) { requires far == isFar  do done := true }
  goal Done: done\nrefine echo { tolerance ${tolerance} }`;

test('a reading that fits two branches takes neither', () => {
  const { suite, scripts } = generated(probe(10, 13, 2));
  expect(suite.tests.map(({ steps }) => [steps[1].when.echo, steps[1].allowed.echo])).toEqual([
    [
      { min: 8, max: 10 },
      { min: 8, max: 15 },
    ],
    [
      { min: 13, max: 15 },
      { min: 8, max: 15 },
    ],
  ]);
  const verdictFor = (isFar, reading) => {
    let echo = 0;
    const call = (name, far) => {
      if (name === 'Go') expect(far).toBe(isFar);
      echo = reading;
    };
    return play(scripts[0], { call, read: () => echo });
  };
  expect([7, 8, 10, 11, 12].map((reading) => verdictFor(false, reading)).join()).toBe(
    'failed,passed,passed,inconclusive,inconclusive',
  );
  expect([11, 13, 15, 16].map((reading) => verdictFor(true, reading)).join()).toBe(
    'inconclusive,passed,passed,failed',
  );
});

test('values that are far apart stay apart', () => {
  expect(generated(probe(10, 50, 1)).suite.tests[0].steps[1].allowed.echo).toEqual([9, 10, 11, 49, 50, 51]);
});

test('a test that no reading could let go on stays abstract', () => {
  const { suite, warnings } = generated(`output n: 0..9\ninit n == 0\noperation Roll { ensures n' >= 1 }
    goal Five: n == 5\nrefine n { tolerance 1 }`);
  expect(suite.tests[0].abstract).toBe(true);
  expect(warnings[0].message).toContain('With a tolerance of 1');
});

test('a relation is checked with the errors of both sides', () => {
  const { suite } = generated(`output a, b: 0..99\ninit a == 0 && b == 0
    operation Go { ensures a' >= 10 && a' <= 20 && b' == 2 * a' }
    goal G: a >= 10\nrefine a { tolerance 1 }\nrefine b { tolerance 3 }`);
  expect(suite.tests[0].steps[1].check).toBe('b >= 2 * a - 5 && b <= 2 * a + 5');
});

test('a hazard fails only beyond the tolerance, and one that cannot be seen stays abstract', () => {
  const { suite } = generated(`output n: 0..99\ninit n == 0\noperation Up { do n := 60 }
    hazard High: n > 50\nhazard Exact: n == 60\nrefine n { tolerance 2 }`);
  expect(suite.tests.map(({ never, abstract }) => [never, abstract])).toEqual([
    ['n > 52', undefined],
    [undefined, true],
  ]);
});

test('a result has a tolerance too', () => {
  const { suite } = generated(`operation Weigh returns (kg: 0..99) { do kg := 40 }
    goal G: called(Weigh)\nrefine Weigh.kg { tolerance 2 }`);
  expect(suite.tests[0].steps[1].expect).toEqual({ kg: { min: 38, max: 42 } });
});
