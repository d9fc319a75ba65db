import { type CheckAsJson, checkAsJson, type CheckChoices, checkFor } from '../cli/check.ts';
import {
  type DerivationAsJson,
  derivationAsJson,
  type DeriveChoices,
  deriveFor,
  openForDerivation,
} from '../cli/derive.ts';
import { type DistinguishChoices, distinguishFiles } from '../cli/distinguish.ts';
import { type GenerateChoices, generateFor } from '../cli/generate.ts';
import { type MutateChoices, mutateFor } from '../cli/mutate.ts';
import { openModel } from '../cli/open-model.ts';
import { type PartitionsAsJson, partitionsAsJson, partitionsOfFile } from '../cli/partitions.ts';
import {
  type SimulateChoices,
  simulateFor,
  type SimulationAsJson,
  simulationAsJson,
} from '../cli/simulate.ts';
import { type SolveChoices, solveFile } from '../cli/solve.ts';
import type { Solution } from '../jobs/solve.ts';
import type { Model } from '../model/model.ts';
import type { ExportedFile } from '../suites/export/file.ts';
import { type FormatName, FORMATS } from '../suites/export/formats.ts';
import type { Suite } from '../suites/suite.ts';
import { inTurn, type JobOptions, type Options } from './job.ts';

// What `import … from 'telltale'` gives. Each job takes its command's options and gives what `--json` prints.

export { Refusal } from '../cli/failure.ts';
export type { SuiteGoal, SuiteStep, Test } from '../suites/suite.ts';
export type {
  CheckAsJson,
  DerivationAsJson,
  ExportedFile,
  FormatName,
  JobOptions,
  PartitionsAsJson,
  SimulationAsJson,
  Solution,
  Suite,
};

export interface Tests {
  suite: Suite;
  /** What `--format` writes. A skeleton must not replace the user's adapter. */
  files: (format: FormatName) => ExportedFile[];
}

function testsOf(model: Model, suite: Suite): Tests {
  return { suite, files: (format) => FORMATS[format].files(model, suite) };
}

/** Tests for a model's goals and properties, or for a criterion of coverage. */
export function generate(file: string, options: Options<GenerateChoices> = {}): Promise<Tests> {
  return inTurn(options, async (choices, voice) => {
    const opened = await openModel(file, choices.timeout, voice);
    return testsOf(opened.model, generateFor(opened, choices).suite);
  });
}

/** Tests that tell a model from its faults, or from the model in the file `other`. */
export function distinguish(
  file: string,
  options: Options<DistinguishChoices> & { other?: string } = {},
): Promise<Tests> {
  return inTurn(options, async (choices, voice) => {
    const { suspicion, result } = await distinguishFiles(file, options.other, choices, voice);
    return testsOf(suspicion.model, result.suite);
  });
}

/** A suite with its score against the model's mutants. */
export function mutate(file: string, options: Options<MutateChoices> = {}): Promise<Tests> {
  return inTurn(options, async (choices, voice) => {
    const opened = await openModel(file, choices.timeout, voice);
    return testsOf(opened.model, (await mutateFor(opened, choices)).scoring.suite);
  });
}

/** A verdict on each property and each operation. */
export function check(file: string, options: Options<CheckChoices> = {}): Promise<CheckAsJson> {
  return inTurn(options, async (choices, voice) => {
    const started = Date.now();
    const opened = await openModel(file, choices.timeout, voice);
    return checkAsJson(opened, await checkFor(opened, choices, started));
  });
}

/** The behaviours of a model. */
export function simulate(file: string, options: Options<SimulateChoices> = {}): Promise<SimulationAsJson> {
  return inTurn(options, async (choices, voice) => {
    const opened = await openModel(file, choices.timeout, voice);
    return simulationAsJson(opened.model, simulateFor(opened, choices));
  });
}

/** The refinement of the general contract into a test for each goal. */
export function derive(
  file: string,
  options: Options<DeriveChoices> = {},
): Promise<{ derivations: DerivationAsJson[] }> {
  return inTurn(options, async (choices, voice) => {
    const opened = await openForDerivation(file, choices.timeout, voice);
    return { derivations: deriveFor(opened, choices).map(derivationAsJson) };
  });
}

/** The cases and boundaries of each operation, and the abstract states. */
export function partitions(file: string, options: JobOptions = {}): Promise<PartitionsAsJson> {
  return inTurn(options, async ({ timeout }, voice) => {
    const { model, result } = await partitionsOfFile(file, timeout, voice);
    return partitionsAsJson(model, result);
  });
}

/** Decides a QDIMACS file. */
export function solve(file: string, options: Options<SolveChoices> = {}): Promise<Solution> {
  return inTurn(options, (choices, voice) => solveFile(file, choices, voice.warn));
}
