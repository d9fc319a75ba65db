import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { checkedForm, convertToSmv, exportTraces } from '../src/jobs/convert.ts';
import { replay } from '../src/jobs/replay.ts';
import { checked, hasBookkeeping, smvModelOf } from '../src/jobs/testing/checked.ts';
import { randomCheckedModel } from '../src/jobs/testing/random-checked-model.ts';
import { examples, modelOf } from '../src/language/testing/models.ts';
import { run, telltale, writeInto } from './support/processes.ts';

const MODELS = Number(process.env.MODELS ?? 40);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
/** Two have unbounded integers, NuSMV takes long over the third, and it crashes on the long clocks of the last two. */
const NOT_CHECKED = ['account.tell', 'dosing.tell', 'cascade.tell', 'washer.tell', 'battery.tell'];
const ACCEPTED = 'execution completed successfully';

const PROCESSES = `MODULE counter(step)
VAR n : unsigned word[64];
ASSIGN init(n) := 0ud64_18446744073709551614; next(n) := step ? n + 0ud64_1 : n;
FAIRNESS running
MODULE main
IVAR step : boolean; key : {a, 1};
FROZENVAR sign : signed word[4];
VAR one : process counter(step & one.n != 0ud64_1); row : array -1..0 of {a, 7};
DEFINE wrapped := one.n = 0ud64_0;
ASSIGN init(sign) := -0sd4_8;
INVARSPEC NAME NeverWraps := !wrapped
LTLSPEC NAME Wraps := F wrapped
`;

const ORDER = `output shipped, paid, open: bool
event Pay
event Ship
machine Order {
  initial state New
  state Paid, Sent
  New -> Paid on Pay do paid := true
  New | Paid -> Sent on Ship do shipped := true
}
init !shipped && !paid
constraint open -> shipped
ltl PaidFor: G (shipped -> F paid)
ltl Ships: F G shipped
ltl Rests: G (open -> X open)
ctl Reopens: AG EF !shipped
ctl Ends: EF EG open`;

function nusmv(folder, commands) {
  writeInto(folder, { commands: ['set on_failure_script_quits', ...commands, 'quit\n'].join('\n') });
  const { stdout, stderr } = run(resolve(process.env.NUSMV), ['-source', 'commands', 'model.smv'], folder);
  return stdout + stderr;
}

/** With `-e bdd`, NuSMV accepts wrong traces. */
function countAccepted(folder, paths) {
  const commands = paths.flatMap((path) => [`read_trace ${path}`, 'execute_traces -e sat']);
  return nusmv(folder, ['go_bmc', ...commands]).split(ACCEPTED).length - 1;
}

function expectAgreement(folder, text) {
  const model = modelOf(text);
  const smv = convertToSmv(model).text;
  writeInto(folder, { 'model.smv': smv });
  const result = checked(model);
  const verdicts = result.verdicts.filter(({ verdict }) => verdict !== 'undecided');
  const checks = verdicts.map(({ name }) => `check_property -P ${name}`);
  const output = nusmv(folder, ['go', 'print_reachable_states', ...checks]);

  const truths = [...output.matchAll(/ is (true|false)$/gm)];
  expect(
    truths.map(([, truth]) => truth),
    `${smv}\n${output}`,
  ).toEqual(verdicts.map(({ verdict }) => String(verdict !== 'fails')));
  const { reachableStates } = hasBookkeeping(checkedForm(model)) ? checked(smvModelOf(smv)) : result;
  // NuSMV prints six digits.
  expect(Number(/reachable states: (\S+)/.exec(output)?.[1]), smv).toBe(
    Number(Number(reachableStates).toPrecision(6)),
  );

  const traces = verdicts.flatMap(({ name, evidence }) => (evidence ? { title: name, trace: evidence } : []));
  const files = exportTraces(model, traces, 'xml');
  writeInto(folder, Object.fromEntries(files.map(({ path, text }) => [path, text])));
  if (files.length > 0) {
    expect(
      countAccepted(
        folder,
        files.map(({ path }) => path),
      ),
      smv,
    ).toBe(files.length);
  }

  const failing = verdicts.filter(({ verdict }) => verdict === 'fails');
  const theirs = replay({ model, trace: { path: 'output', text: output } }).traces;
  expect(theirs, output).toHaveLength(failing.length);
  failing.forEach(({ name, kind }, i) => {
    expect(theirs[i].run, JSON.stringify(theirs[i].diagnostics)).toBeDefined();
    if (kind !== 'ctl') {
      expect(
        theirs[i].broken.map((each) => each.name),
        output,
      ).toContain(name);
    }
  });
}

test.describe('NuSMV', { tag: '@nusmv' }, () => {
  test.beforeAll(() => expect(process.env.NUSMV, 'NUSMV must be the path of NuSMV').toBeTruthy());

  for (const [name, text] of Object.entries(examples)) {
    if (NOT_CHECKED.includes(name)) continue;
    test(`agrees on ${name}`, () => expectAgreement(test.info().outputPath(), text));
  }

  test('agrees on a model with quantities and invariants', () => {
    const claims = 'invariant Dry: amount == 0\ninvariant Holds: amount >= 0';
    expectAgreement(test.info().outputPath(), `${examples['bathtub.tell']}\n${claims}`);
  });

  test('agrees on a model whose runs end', () => {
    expectAgreement(test.info().outputPath(), ORDER);
  });

  for (let seed = FIRST_SEED; seed < FIRST_SEED + MODELS; seed++) {
    test(`agrees on random model ${seed}`, () =>
      expectAgreement(test.info().outputPath(), randomCheckedModel(seed)));
  }

  test('accepts the traces of an SMV file, and rejects one that was changed', () => {
    const folder = test.info().outputPath();
    writeInto(folder, { 'model.smv': PROCESSES });
    expect(telltale(['check', 'model.smv', '--format', 'xml', '--out', 'traces'], folder).status).toBe(1);
    const paths = readdirSync(join(folder, 'traces')).map((name) => `traces/${name}`);
    expect(countAccepted(folder, paths)).toBe(2);

    const text = readFileSync(join(folder, 'traces/model_never_wraps.xml'), 'utf8');
    writeInto(folder, { 'changed.xml': text.replace('0ud64_0<', '0ud64_5<') });
    expect(countAccepted(folder, ['changed.xml'])).toBe(0);
    expect(telltale(['replay', 'model.smv', 'changed.xml'], folder).status).toBe(2);
  });

  for (const plugin of [0, 1, 4]) {
    test(`has the traces of its plug-in ${plugin} replayed`, () => {
      const folder = test.info().outputPath();
      writeInto(folder, { 'model.smv': PROCESSES });
      writeInto(folder, {
        saved: nusmv(folder, [`set default_trace_plugin ${plugin}`, 'go', 'check_invar', 'check_ltlspec']),
      });
      const { status, stdout } = telltale(['replay', 'model.smv', 'saved', '--json'], folder);
      expect(status).toBe(1);
      expect(JSON.parse(stdout).traces.map(({ broken }) => broken.map(({ name }) => name))).toEqual([
        ['NeverWraps'],
        ['Wraps'],
      ]);
    });
  }
});
