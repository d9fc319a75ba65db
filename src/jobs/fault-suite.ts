import { hasDurations } from '../encoding/timeline.ts';
import type { Certainty } from '../engines/answer.ts';
import type { Advice } from '../engines/faults/advice.ts';
import type { DiagnosisNode, Matrix } from '../engines/faults/diagnosis.ts';
import { CORRECT, type Finding, type Laboratory, type Probe } from '../engines/faults/laboratory.ts';
import type { Branch, Discrimination } from '../engines/faults/telling.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Model, Named } from '../model/model.ts';
import type { LimitReached } from '../solvers/limit.ts';
import { buildTest, type Material } from '../suites/build.ts';
import { withOverruns } from '../suites/overruns.ts';
import { Refined } from '../suites/refined.ts';
import { type Diagnosis, SUITE_FORMAT, type SuiteGoal, type Test } from '../suites/suite.ts';
import type { GenerateResult, Presentation } from './assemble.ts';

/** What is known of a model's rivals so far. */
export interface Study {
  model: Model;
  names: readonly Named[];
  laboratory: Laboratory;
  /** The model that a probe's steps are of. */
  loweredOf: (rival: number) => Model;
  advice: Map<number, Advice[]>;
  matrix?: Matrix;
  diagnosis?: DiagnosisNode[];
  /** What ended the work early. */
  limit?: LimitReached;
}

export interface DistinguishResult extends GenerateResult {
  /** For each of the suite's goals, its test as the engines have it. */
  probes: (Probe | undefined)[];
  /** Why a matrix or a diagnosis that was asked for is missing. */
  limit?: string;
}

export const CERTAINTIES: Record<Discrimination, Certainty | undefined> = {
  definite: 'certain',
  strategy: 'adaptive',
  possible: 'possible',
  none: undefined,
};
const MARKS = { fails: 'x', either: '?', passes: '.' };

/** A test for each branch, and what keeps any of them abstract. */
export function testsOfBranches(
  material: Pick<Material, 'task' | 'refined' | 'wantsAbstract'>,
  branches: readonly Branch[],
  covers: string[],
  family: string,
): { tests: Test[]; obstacles: Diagnostic[] } {
  const built = branches.map((branch) => buildTest({ ...material, ...branch, placement: 'middle' }));
  return {
    tests: built.map(({ body }, i) => {
      const branch = branches.length > 1 ? i + 1 : undefined;
      const steps = hasDurations(material.task.model) ? withOverruns(body.steps) : body.steps;
      return { name: branch ? `${family} #${branch}` : family, covers, branch, ...body, steps };
    }),
    obstacles: built.flatMap(({ obstacle }) => (typeof obstacle === 'object' ? obstacle : [])),
  };
}

export function faultSuite(study: Study, { abstract = false }: Presentation): DistinguishResult {
  const { model, names, laboratory, matrix, diagnosis, limit } = study;
  const { findings, probes } = laboratory;
  const refined = new Refined(model);
  const warnings: Diagnostic[] = [
    ...refined.warnings,
    ...(refined.problem ? [refined.problem.diagnostic] : []),
  ];
  const lowered = study.loweredOf(CORRECT);

  function testsOf({ branches, expects }: Probe, covers: string[], family: string): Test[] {
    // Without quantities, the steps of a fault are over the model's own variables.
    const isOwn = expects === CORRECT || model.timing !== 'real-time';
    const task = { model: isOwn ? lowered : study.loweredOf(expects) };
    const { tests, obstacles } = testsOfBranches(
      { task, refined, wantsAbstract: abstract },
      branches,
      covers,
      family,
    );
    for (const obstacle of obstacles) {
      if (!warnings.some(({ message }) => message === obstacle.message)) warnings.push(obstacle);
    }
    return tests;
  }

  const covers = probes.map((): string[] => []);
  findings.forEach(({ probe }, rival) => covers[probe ?? -1]?.push(names[rival].name));
  const used = [...probes.keys()].filter((probe) => covers[probe].length > 0);
  const asked = new Set(diagnosis?.flatMap((node) => ('probe' in node ? node.probe : [])));
  const further = [...asked].filter((probe) => covers[probe].length === 0);
  const numbers = new Map(further.map((probe, i) => [probe, i + 1]));
  const nameOf = (probe: number): string => covers[probe][0] ?? `diagnosis ${numbers.get(probe)}`;
  return {
    suite: {
      generator: 'telltale',
      format: SUITE_FORMAT,
      model: model.name,
      goals: findings.map((finding, rival) => goalOf(study, finding, rival)),
      tests: used.flatMap((probe) => testsOf(probes[probe], covers[probe], nameOf(probe))),
      matrix:
        matrix &&
        used.map((probe) => ({
          test: nameOf(probe),
          verdicts: matrix[probe].map((verdict) => MARKS[verdict]).join(''),
        })),
      diagnosis: diagnosis && {
        nodes: diagnosis.map((node) => nodeOf(node, names, nameOf)),
        tests: further.flatMap((probe) =>
          testsOf(probes[probe], [nameOf(probe)], nameOf(probe)).map((test) => ({
            ...test,
            expects: names[probes[probe].expects]?.name,
          })),
        ),
      },
    },
    places: names.map(({ span }, rival) => ({ span, causes: findings[rival].reason?.causes ?? [] })),
    traces: used.flatMap((probe) => probes[probe].branches.map(({ trace }) => trace)),
    witnesses: [],
    probes: findings.map(({ probe }) => probes[probe ?? -1]),
    warnings,
    isTimedOut: limit?.limit === 'time',
    limit: limit?.message,
  };
}

function goalOf({ names, advice, limit }: Study, finding: Finding, rival: number): SuiteGoal {
  const { name, requirements } = names[rival];
  const { discrimination, reason, betterNotExcluded, share } = finding;
  return {
    name,
    kind: 'fault',
    status: !discrimination ? 'undecided' : discrimination === 'none' ? 'unreachable' : 'covered',
    discrimination,
    certainty: discrimination && CERTAINTIES[discrimination],
    reason: !discrimination && limit ? limit.message : reason?.text,
    share,
    betterNotExcluded: betterNotExcluded || undefined,
    advice: advice.get(rival),
    requirements: requirements.length > 0 ? requirements : undefined,
  };
}

function nodeOf(
  node: DiagnosisNode,
  names: readonly Named[],
  nameOf: (probe: number) => string,
): Diagnosis['nodes'][number] {
  if ('probe' in node) {
    return { test: nameOf(node.probe), ifPasses: node.ifPasses, otherwise: node.otherwise };
  }
  const faults = node.suspects.flatMap((rival) => names[rival]?.name ?? []);
  return { faults, correct: node.suspects.includes(CORRECT), alike: node.areAlike };
}
