import { type PartitionResult, partitionsOf, TOO_MANY_CASES } from '../jobs/partition.ts';
import type { Model } from '../model/model.ts';
import { describeAbstractState, INEXACT } from '../suites/abstract-states.ts';
import { paragraphs } from '../suites/export/file.ts';
import { EXIT, Refusal } from './failure.ts';
import { openClockedModel, type Voice } from './open-model.ts';
import { printable } from './report.ts';
import { printResult } from './terminal.ts';

export interface PartitionsOptions {
  json?: boolean;
  timeout: number;
}

export interface PartitionsAsJson {
  partitions: { name: string; kind: PartitionResult['partitions'][number]['kind']; of: string }[];
  cutOff: string[];
  states?: { condition: string; initial: boolean }[];
  steps?: { from: number; to: number; case: string }[];
  exact?: boolean;
  reason?: string;
}

export async function partitionsOfFile(
  path: string,
  timeout: number,
  voice?: Voice,
): Promise<{ model: Model; result: PartitionResult }> {
  const { model } = await openClockedModel(path, timeout, 'A partition', voice);
  if (model.rules.length === 0) {
    throw new Refusal(`${path}:1:1: This model has no operation and no transition.`);
  }
  return { model, result: partitionsOf(model, timeout) };
}

export async function partitionsCommand(path: string, { json, timeout }: PartitionsOptions): Promise<number> {
  const { model, result } = await partitionsOfFile(path, timeout);
  printResult(
    json
      ? JSON.stringify(partitionsAsJson(model, result), null, 2)
      : printable(asText(model, result).join('\n')),
  );
  if (result.hasNoStart) return EXIT.negative;
  return result.machine && result.cutOff.length === 0 ? EXIT.positive : EXIT.undecided;
}

export function partitionsAsJson(
  model: Model,
  { partitions, cutOff, machine, obstacle }: PartitionResult,
): PartitionsAsJson {
  return {
    partitions: partitions.map(({ name, kind, rule }) => ({ name, kind, of: model.rules[rule].name })),
    cutOff: cutOff.map(({ name }) => name),
    states: machine?.states.map((state) => ({
      condition: describeAbstractState(model, state),
      initial: state.isInitial,
    })),
    steps: machine?.steps.map(({ from, to, partition }) => ({ from, to, case: partitions[partition].name })),
    exact: machine?.isExact,
    reason: obstacle,
  };
}

function asText(model: Model, { partitions, cutOff, machine, obstacle }: PartitionResult): string[] {
  const listed = [
    ...partitions.map(({ kind, name }) => `${kind.padEnd('boundary'.length)}  ${name}`),
    ...cutOff.map(({ name }) => `? ${name}: ${TOO_MANY_CASES}`),
  ];
  if (!machine) return paragraphs([listed, [`? There is no abstract state machine. ${obstacle}`]]);
  const states = machine.states.map((state, i) => [
    `State ${i + 1}${state.isInitial ? ', initial' : ''}: ${describeAbstractState(model, state)}`,
    ...machine.steps.flatMap(({ from, to, partition }) =>
      from === i ? `  to ${to + 1} on ${partitions[partition].name}` : [],
    ),
  ]);
  return paragraphs([listed, ...states, machine.isExact ? [] : [INEXACT]]);
}
