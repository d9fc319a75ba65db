import { expect, test } from 'vitest';
import { FORMATS } from '../suites/export/formats.ts';
import { play } from '../suites/testing/play-script.ts';
import { generated } from './testing/scripts.ts';

const textOf = ({ model, suite }, format) => FORMATS[format].files(model, suite)[0].text;

test('a hazard reads a result only after its call, and only if it is there', () => {
  const { suite, scripts } = generated(`var open: bool\ninit !open\noperation Open { do open := true }
    operation Get returns (ok: bool, secret: 0..9) { requires open else ok := false, secret := 0  do ok := true, secret := 7 }
    operation Peek returns (ok: bool, secret: 0..9) { requires !open else ok := false  do ok := true, secret := 7 }
    hazard Leak: Get.secret == 7\nhazard Glimpse: called(Peek) && Peek.secret != 0`);
  expect(suite.tests[0].steps.map(({ conditions }) => conditions !== undefined)).toEqual([
    false,
    false,
    true,
  ]);
  const verdicts = [{ ok: false }, { ok: true, secret: 7 }].map((answer) =>
    play(scripts[1], { call: () => answer }),
  );
  expect(verdicts).toEqual(['passed', 'failed']);
});

test('handles of different types need not differ', () => {
  const text = textOf(
    generated(`type Cat = handle(2)\ntype Dog = handle(1)\nvar cats, dogs: 0..2\ninit cats == 0 && dogs == 0
      operation NewCat returns (id: fresh Cat) { do cats := cats + 1 }
      operation NewDog returns (id: fresh Dog) { do dogs := dogs + 1 }
      goal G: cats == 2 && dogs == 1`),
    'pytest',
  );
  expect(text.match(/assert \w+ != \w+/g)).toEqual(['assert cat2 != cat1']);
});

test('no handle is demanded of a call that may be refused', () => {
  const { suite } = generated(`type Id = handle(1)\nfrozen var full: bool
    operation Add returns (ok: bool, id: fresh Id) { requires !full else ok := false  do ok := true }
    goal G: called(Add)`);
  expect(suite.tests[0].steps.map(({ capture }) => capture)).toEqual([undefined, undefined]);
});

test('what a hidden variable is refined to reaches the arguments of its type', () => {
  const { suite, warnings } = generated(`type User = {alice, bob}\nvar owner: User\noutput taken: bool
    init owner == alice && !taken\noperation Take(user: User) { do owner := user, taken := true }
    goal G: owner == bob\nrefine owner { alice = "a@x", bob = "b@x" }`);
  expect(suite.tests[0].steps[1].call.args).toEqual({ user: 'b@x' });
  expect(warnings).toEqual([]);
});

test('a call that is tried on purpose may throw, and has no results', () => {
  const result = generated('operation Go returns (n: 0..9) { do n := 1 }\ngoal G: called(Go)');
  result.suite.tests[0].steps[1].refused = true;
  expect(textOf(result, 'pytest')).toMatch(
    /import MissingBinding[^]*try:\s+system\.go\(\)\s+except MissingBinding:\s+raise\s+except Exception:\s+pass .*\n$/,
  );
  expect(textOf(result, 'vitest')).toMatch(
    /try {\s+await system\.go\(\);[^]*instanceof MissingBinding.*\s+}\s+}\);\n$/,
  );
  expect(textOf(result, 'calls')).toContain('try (unmapped) Go(), which may be refused');
});
