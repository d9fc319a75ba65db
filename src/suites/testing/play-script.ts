import { valueOf } from './verdicts.ts';

class Ended extends Error {}

/** Runs an exported script without handles on a simulated system, as the target languages do. */
export function play({ initial, statements }, system) {
  const [readings, earlier] = [{}, {}];
  let [samples, seen] = [0, false];
  const isMet = ({ variable: { name }, expected }) =>
    typeof expected === 'object' && !Array.isArray(expected)
      ? (expected.min ?? -Infinity) <= readings[name] && readings[name] <= (expected.max ?? Infinity)
      : [expected].flat().includes(readings[name]);
  const areMet = (requirements) => requirements.every(isMet);
  const endIf = (condition, verdict) => {
    if (condition) throw new Ended(verdict);
  };
  const run = (body) => body.forEach((statement) => meanings[statement.kind](statement));
  const meanings = {
    pause() {},
    remark() {},
    do({ invocation: { method, args } }) {
      if (method.kind === 'set') return system.set(method.subject, args[0]);
      for (const [name, value] of Object.entries(system.call(method.subject, ...args) ?? {})) {
        readings[`${method.subject}.${name}`] = value;
      }
    },
    read: ({ variable: { name }, before }) => ((before ? earlier : readings)[name] = system.read(name)),
    check(requirement) {
      if (requirement.invocation) meanings.read(requirement);
      endIf(!isMet(requirement), 'failed');
    },
    assert: ({ condition, truth }) => endIf(valueOf(condition, readings, earlier) !== truth, 'failed'),
    skipUnless: ({ condition }) => endIf(!valueOf(condition, readings, earlier), 'inconclusive'),
    branch({ requirements, body }) {
      if (areMet(requirements)) endIf(true, verdictOf(body));
    },
    whereReturned: ({ results, body }) => results.every(({ name }) => name in readings) && run(body),
    where: ({ requirements, body }) => areMet(requirements) && run(body),
    goOnIf: ({ requirements }) => endIf(!areMet(requirements), 'inconclusive'),
    wait: ({ seconds }) => system.wait(seconds),
    allow: (statement) => (samples = statement.samples),
    unsure({ body }) {
      const verdict = verdictOf(body);
      endIf(true, verdict === 'passed' ? verdict : 'inconclusive');
    },
    hold({ every, body }) {
      for (; samples > 0; samples--) {
        system.wait(every);
        run(body);
      }
    },
    until({ requirements, followsRamp, due, every, body }) {
      if (followsRamp && seen) return;
      for (let isStuck = due !== undefined; ; samples--) {
        run(body);
        if (areMet(requirements)) return;
        isStuck &&= areMet(due.requirements);
        endIf(samples === 0, isStuck ? 'failed' : 'inconclusive');
        system.wait(every);
      }
    },
    ramp({ setters, rows, requirements = [], every, body }) {
      seen = false;
      for (const row of rows) {
        setters.forEach(({ method }, i) => system.set(method.subject, row[i]));
        system.wait(every);
        run(body);
        seen ||= areMet(requirements);
      }
    },
  };

  function verdictOf(body) {
    try {
      run(body);
      return 'passed';
    } catch (error) {
      if (error instanceof Ended) return error.message;
      throw error;
    }
  }

  for (const [name, value] of Object.entries(initial)) system.set(name, value);
  return verdictOf(statements);
}
