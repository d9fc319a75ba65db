import type { Presentation } from '../jobs/assemble.ts';
import { describeProgress } from '../jobs/control.ts';
import {
  distinguish,
  type DistinguishResult,
  faultsOf,
  mismatchOf,
  type Suspicion,
  tryRival,
} from '../jobs/distinguish.ts';
import type { Shard } from '../jobs/shard.ts';
import type { Model } from '../model/model.ts';
import { type Roles, type TestRole, whyNotRoles, withRoles } from '../model/roles.ts';
import { listOf, quoted } from '../model/wording.ts';
import {
  differingValues,
  MATRIX_LEGEND,
  notesOn,
  rowsOfDiagnosis,
  summariseFaults,
} from '../suites/describe-faults.ts';
import { paragraphs } from '../suites/export/file.ts';
import { outcomeOf, type Suite } from '../suites/suite.ts';
import { checkDelivery, deliver, type Delivery } from './deliver.ts';
import { exitStatusOf, Refusal } from './failure.ts';
import { type OpenModel, openModel, rejectUnknown, TERMINAL, type Voice } from './open-model.ts';
import { describeResult, describeTest } from './report.ts';

const ROLES = {
  controlled: 'input',
  uncontrolled: 'uncontrolled',
  observed: 'output',
  hidden: 'hidden',
} as const;

export interface DistinguishChoices extends Presentation, Partial<Record<keyof typeof ROLES, string[]>> {
  fault?: string[];
  stuckAt?: boolean;
  matrix?: boolean;
  diagnose?: boolean;
  shard?: Shard;
  timeout: number;
}

export type DistinguishOptions = DistinguishChoices & Delivery;

interface Distinguished {
  opened: OpenModel;
  suspicion: Suspicion;
  result: DistinguishResult;
  /** The matrix or the diagnosis is missing. */
  isShort: boolean;
}

/** Of more faults, only those without a definite test are listed. */
const MOST_LISTED = 40;
const SECONDS_TO_COMPARE = 2;

export async function distinguishCommand(
  path: string,
  otherPath: string | undefined,
  options: DistinguishOptions,
): Promise<number> {
  checkDelivery(options);
  const { opened, suspicion, result, isShort } = await distinguishFiles(path, otherPath, options, TERMINAL);
  const { suite } = result;
  deliver(suspicion.model, suite, () => describe(suspicion, result, opened), options);
  return exitStatusOf([...suite.goals.map(outcomeOf), ...(isShort ? (['undecided'] as const) : [])]);
}

export async function distinguishFiles(
  path: string,
  otherPath: string | undefined,
  options: DistinguishChoices,
  voice: Voice,
): Promise<Distinguished> {
  const { fault: faults, stuckAt, matrix, diagnose, abstract, shard, timeout } = options;
  if (otherPath !== undefined && (faults || stuckAt || shard)) {
    throw new Refusal('With two models, --fault, --stuck-at and --shard do not apply.');
  }
  if (shard && diagnose) {
    throw new Refusal('A diagnosis needs all the faults, so --shard does not apply to it.');
  }
  const opened = await openModel(path, timeout, voice);
  const other = otherPath === undefined ? undefined : (await openModel(otherPath, timeout, voice)).model;
  const model = withRoles(opened.model, rolesFor(path, opened.model, options));
  const mismatch = other && mismatchOf(model, other);
  if (mismatch) throw new Refusal(`${otherPath}:1:1: The two models cannot be compared. ${mismatch}`);
  const names = faults && faultsOf({ model, stuckAt: true }).map(({ name }) => name);
  faults?.forEach((name) => rejectUnknown(path, 'fault', name, names!));
  if (model.variables.length === 0) throw new Refusal(`${path}:1:1: This model has no variables.`);

  const suspicion = { model, other, stuckAt, faults, shard };
  const request = { ...suspicion, matrix, diagnose, abstract, timeoutSeconds: timeout };
  const result = distinguish(request, (progress) => voice.progress(describeProgress(progress)));
  opened.report(result);
  const { suite } = result;
  const isShort = Boolean((matrix && !suite.matrix) || (diagnose && !suite.diagnosis));
  if (isShort) voice.warn(`The ${suite.matrix ? 'diagnosis' : 'matrix'} is missing. ${result.limit}`);
  return { opened, suspicion, result, isShort };
}

function rolesFor(path: string, model: Model, options: DistinguishChoices): Roles {
  const known = model.variables.flatMap(({ name, base, role }) =>
    role === 'bookkeeping' ? [] : [name, base],
  );
  const roles = new Map<string, TestRole>();
  for (const [option, role] of Object.entries(ROLES)) {
    const lists = options[option as keyof typeof ROLES] ?? [];
    for (const name of lists
      .flatMap((list) => (known.includes(list) ? list : list.split(/[\s,;]+/)))
      .filter(Boolean)) {
      rejectUnknown(path, 'variable', name, [...new Set(known)]);
      if ((roles.get(name) ?? role) !== role) throw new Refusal(`${quoted(name)} is given two roles.`);
      roles.set(name, role);
    }
  }
  const obstacle = whyNotRoles(model, roles);
  if (obstacle) throw new Refusal(`${path}:1:1: ${obstacle}`);
  return roles;
}

function describe(suspicion: Suspicion, result: DistinguishResult, { quote }: OpenModel): string {
  const { model } = suspicion;
  const { suite } = result;
  const isLong = suite.goals.length > MOST_LISTED;
  const listed = [...suite.goals.keys()].filter(
    (i) => !isLong || suite.goals[i].discrimination !== 'definite',
  );
  const shown = {
    ...result,
    suite: { ...suite, goals: listed.map((i) => suite.goals[i]) },
    places: listed.map((i) => result.places[i]),
  };
  const remarksOn = (position: number): string[] => [
    ...notesOn(suite.goals[listed[position]]),
    ...(isLong ? [] : describeRival(suspicion, result, listed[position])),
  ];
  const details = describeResult(model, shown, quote, remarksOn);
  const summary =
    suite.goals.length > 1
      ? [summariseFaults(suite) + (isLong ? ' --json or --format gives them.' : '')]
      : [];
  return paragraphs([
    details ? [details] : [],
    summary,
    describeMatrix(suite),
    describeDiagnosis(model, suite),
  ]).join('\n');
}

function describeRival(suspicion: Suspicion, { suite, probes }: DistinguishResult, goal: number): string[] {
  const probe = probes[goal];
  const trial = probe && tryRival(suspicion, suite.goals[goal].name, probe, SECONDS_TO_COMPARE);
  const { model } = suspicion;
  for (const [branch, run] of trial?.runs.entries() ?? []) {
    const differences = run.map((step, time) =>
      differingValues(model, probe!.branches[branch].trace[time], trial!.model, step).flatMap((value, id) =>
        model.variables[id].role === 'output' && value !== undefined
          ? `${model.variables[id].name} = ${value}`
          : [],
      ),
    );
    // In real time the two stay apart once they have parted; otherwise the run ends where the test does.
    const time =
      model.timing !== 'real-time' ? run.length - 1 : differences.findIndex((some) => some.length > 0);
    if (!differences[time]?.length) continue;
    const where = `step ${time}${trial!.runs.length > 1 ? ` of branch ${branch + 1}` : ''}`;
    return [
      `In ${where}, ${suspicion.other ? 'the other model' : 'the fault'} may give ${listOf(differences[time])}.`,
    ];
  }
  return [];
}

function describeMatrix({ matrix, goals }: Suite): string[] {
  if (!matrix?.length) return [];
  const width = goals.reduce((widest, { name }) => Math.max(widest, name.length), 0);
  return [
    MATRIX_LEGEND,
    ...goals.map(
      ({ name }, i) => `${name.padEnd(width)}  ${matrix.map(({ verdicts }) => verdicts[i]).join('')}`,
    ),
    `The tests are ${matrix.map(({ test }) => quoted(test)).join(', ')}.`,
  ];
}

function describeDiagnosis(model: Model, { diagnosis }: Suite): string[] {
  if (!diagnosis) return [];
  const further = diagnosis.tests.map((test) => [
    `${test.name} expects what ${quoted(test.expects!)} does`,
    ...describeTest(model, test),
  ]);
  return paragraphs([
    rowsOfDiagnosis(diagnosis).map(({ depth, text }) => '  '.repeat(depth) + text),
    ...further,
  ]);
}
