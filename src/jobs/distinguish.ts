import { lower } from '../encoding/lower.ts';
import type { Monitor } from '../engines/answer.ts';
import { type Advice, adviceFor } from '../engines/faults/advice.ts';
import { asRival } from '../engines/faults/align.ts';
import { circuitLaboratory } from '../engines/faults/circuit-laboratory.ts';
import { diagnose, type DiagnosisNode, type Matrix, matrixOf } from '../engines/faults/diagnosis.ts';
import { examinerOf } from '../engines/faults/examiner.ts';
import { GeneralLaboratory, type Rivals } from '../engines/faults/general-laboratory.ts';
import { CORRECT, type Laboratory, type Probe } from '../engines/faults/laboratory.ts';
import type { Trial } from '../engines/faults/telling.ts';
import { playable } from '../engines/scenarios/playable.ts';
import { faultyModel, stuckAtFaults } from '../model/faults.ts';
import type { Fault, Model, Named } from '../model/model.ts';
import { anyLimitMetBy, lastLimitMetBy, type Poll } from '../solvers/limit.ts';
import { assemble, type Presentation } from './assemble.ts';
import { clock, type Progress } from './control.ts';
import { type DistinguishResult, faultSuite, type Study } from './fault-suite.ts';
import { flawIn } from './flaws.ts';
import { inShard, type Shard } from './shard.ts';

export type { Advice, DiagnosisNode, DistinguishResult, Matrix, Probe };

/** What a model is to be told from. */
export interface Suspicion {
  model: Model;
  /** In place of its faults. */
  other?: Model;
  /** Beside the faults that the model declares. Where it declares none, they are there anyway. */
  stuckAt?: boolean;
  /** Only these, by name. */
  faults?: readonly string[];
  /** Only this part of the faults. */
  shard?: Shard;
}

export interface DistinguishRequest extends Suspicion, Presentation {
  matrix?: boolean;
  diagnose?: boolean;
  timeoutSeconds?: number;
}

export type RivalTrial = Trial & { model: Model };

/** Advice costs a search for each variable, and a long list of faults is not read one by one. */
const MOST_ADVISED = 20;

/** Rules and constraints, in all the faulty models that are kept at hand. */
const MOST_PARTS_HELD = 300_000;

export function faultsOf({ model, stuckAt, faults: names, shard }: Suspicion): Fault[] {
  const generated = stuckAt || names || model.faults.length === 0 ? stuckAtFaults(model) : [];
  const all = [...model.faults, ...generated];
  return inShard(names ? all.filter(({ name }) => names.includes(name)) : all, shard);
}

/** Why the two models cannot be compared, if they cannot. */
export function mismatchOf(model: Model, other: Model): string | undefined {
  if (model.timing !== other.timing) {
    const what = [model, other].some(({ timing }) => timing === 'real-time') ? 'quantities' : 'durations';
    return `Only one of the two models has ${what}.`;
  }
  const rival = model.timing !== 'real-time' ? asRival(model, other) : other;
  return typeof rival === 'string' ? rival : undefined;
}

function rivalsOf(suspicion: Suspicion): Rivals & { names: Named[]; faults?: Fault[] } {
  const [model, other] = [playable(suspicion.model), suspicion.other && playable(suspicion.other)];
  if (other) {
    const rival = model.timing !== 'real-time' ? (asRival(model, other) as Model) : other;
    const { span } = model.variables[0] ?? model.actions[0];
    return { count: 1, modelOf: () => rival, names: [{ name: other.name, requirements: [], span }] };
  }
  const faults = faultsOf(suspicion);
  const models = new Map<number, Model>();
  const mostModels = MOST_PARTS_HELD / (model.rules.length + model.constraints.length);
  function modelOf(rival: number): Model {
    if (!models.has(rival)) {
      if (models.size > mostModels) models.clear();
      models.set(rival, faultyModel(model, faults[rival]));
    }
    return models.get(rival)!;
  }
  return { count: faults.length, modelOf, names: faults, faults };
}

function laboratoryFor(model: Model, rivals: Rivals & { faults?: Fault[] }, monitor: Monitor): Laboratory {
  return circuitLaboratory(model, rivals, monitor) ?? new GeneralLaboratory(model, rivals, monitor);
}

/** A small set of tests that tell a model from its faults, or from another model. It runs to the end without yielding. */
export function distinguish(
  request: DistinguishRequest,
  onProgress?: (progress: Progress, resultSoFar: () => DistinguishResult) => void,
): DistinguishResult {
  const model = playable(request.model);
  const rivals = rivalsOf(request);
  let depth = 0;
  let report = (): void => {};
  const whole = clock(request.timeoutSeconds, () => report());
  let poll: Poll = whole;
  const monitor = { poll: () => poll(), reachDepth: (reached: number) => (depth = reached) };
  const laboratory = laboratoryFor(model, rivals, monitor);
  const study: Study = {
    model,
    names: rivals.names,
    laboratory,
    advice: new Map(),
    loweredOf: (rival) => lower(rival === CORRECT ? model : rivals.modelOf(rival)),
  };
  report = () => {
    const answered = laboratory.findings.filter(({ discrimination }) => discrimination).length;
    const goal = rivals.names[laboratory.findings.findIndex(({ discrimination }) => !discrimination)]?.name;
    onProgress?.({ goal, depth, answered, total: rivals.count }, () => faultSuite(study, request));
  };

  if (laboratory instanceof GeneralLaboratory && !model.allowsDeadlock) {
    const flaw = flawIn(model, whole.share(1 / 4));
    if (flaw) return { ...assemble(model, [], request), flaw, probes: [] };
  }
  const wantsMatrix = request.matrix === true || request.diagnose === true;
  // A fault that is too hard to decide must leave time for what is asked about the others.
  poll = wantsMatrix ? whole.share(2 / 3) : whole;
  const laterLimit = lastLimitMetBy(() => {
    study.limit = anyLimitMetBy(() => laboratory.classify());
    poll = whole;
    if (wantsMatrix) study.matrix = matrixOf(laboratory);
    if (request.diagnose) study.diagnosis = diagnose(laboratory, study.matrix!);
    for (const [rival, { discrimination }] of rivals.count <= MOST_ADVISED
      ? laboratory.findings.entries()
      : []) {
      if (!discrimination || discrimination === 'definite') continue;
      study.advice.set(rival, [...adviceFor(model, rivals.modelOf(rival), monitor, rivals.faults?.[rival])]);
    }
  });
  poll = whole;
  study.limit ??= laterLimit;
  return faultSuite(study, request);
}

/** One rival, by name, under one of the tests: its own model, and its runs to put beside the correct ones. Undefined at a limit. */
export function tryRival(
  suspicion: Suspicion,
  name: string,
  { branches }: Probe,
  timeoutSeconds?: number,
): RivalTrial | undefined {
  const rival = rivalsOf({ ...suspicion, faults: [name], shard: undefined }).modelOf(0);
  const monitor = { poll: clock(timeoutSeconds), reachDepth: () => {} };
  let trial: Trial | undefined;
  lastLimitMetBy(() => (trial = examinerOf(playable(suspicion.model), monitor).try(branches, rival)));
  return trial && { ...trial, model: rival };
}
