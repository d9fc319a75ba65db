import { type Command, InvalidArgumentError, Option } from 'commander';
import { TRACE_LABELS } from '../../formats/traces/labels.ts';
import type { Shard } from '../../jobs/shard.ts';
import { LAYOUTS } from '../../suites/criteria.ts';
import { FORMATS } from '../../suites/export/formats.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../time-limit.ts';

export const EXIT_HELP = `
Exit status:
  0  every goal is covered, every hazard unreachable, and every property holds
  1  a goal is unreachable, a hazard can happen, or a property fails or is vacuous
  2  bad input
  3  something is undecided within the limits`;

export function parseSeconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds above 0.');
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && least <= Number(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function collect(name: string, names: string[] = []): string[] {
  return [...names, name];
}

export function addJob(
  program: Command,
  name: string,
  description: string,
  file = 'a .tell or SMV file, or one that can be imported',
): Command {
  return program
    .command(name)
    .description(description)
    .argument('<file>', file)
    .allowExcessArguments(false)
    .option('--json', 'print the result as JSON')
    .option(
      '--timeout <seconds>',
      'what is open by then is undecided',
      parseSeconds,
      DEFAULT_TIMEOUT_SECONDS,
    );
}

export function addTraceJob(program: Command, name: string, description: string): Command {
  return addJob(program, name, description)
    .addOption(new Option('--format <format>', 'write the traces').choices(Object.keys(TRACE_LABELS)))
    .option('--out <folder>', 'where to write them, one file for each');
}

export function addSuiteJob(program: Command, name: string, description: string): Command {
  return addJob(program, name, description)
    .option('--abstract', 'list every variable in each step, and refine nothing')
    .addOption(new Option('--format <format>', 'export the tests').choices(Object.keys(FORMATS)))
    .option('--out <folder>', 'where to write the exported files; an adapter that is there is kept');
}

function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('It must be like 2/5, for the second of five parts.');
}

/** `what` is the things that are shared out. */
export function shardOption(what: string): Option {
  return new Option('--shard <i/n>', `only the i-th of n parts of the ${what}`).argParser(parseShard);
}

export function testsOption(): Option {
  return new Option('--tests <kind>', 'with --cover: one long tour, or a short test for each goal').choices(
    LAYOUTS,
  );
}
