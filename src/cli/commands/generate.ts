import { type Command, Option } from 'commander';
import { CRITERIA, LAYOUTS } from '../../suites/criteria.ts';
import { generateCommand, type GenerateOptions } from '../generate.ts';
import { addSuiteJob, collect, EXIT_HELP, shardOption, wholeNumber } from './options.ts';

export function addGenerate(program: Command): void {
  addSuiteJob(program, 'generate', 'find the shortest test for each goal, hazard, property and kept test')
    .option('--goal <name>', 'only this one; may be repeated', collect)
    .addOption(new Option('--cover <what>', 'one goal for each of these').choices(Object.keys(CRITERIA)))
    .addOption(
      new Option('--tests <kind>', 'with --cover: one long tour, or a short test for each goal').choices(
        LAYOUTS,
      ),
    )
    .addOption(shardOption('goals'))
    .option(
      '--count <number>',
      'with quantities: so many different tests for each goal',
      wholeNumber(1, 1000),
    )
    .option('--seed <number>', 'with quantities: draw the tests at random', wholeNumber(0, 2 ** 31))
    .addOption(
      new Option('--values <which>', 'where in an interval an input is set').choices(['middle', 'boundary']),
    )
    .addHelpText('after', EXIT_HELP)
    .action(async (file: string, options: GenerateOptions) => {
      process.exitCode = await generateCommand(file, options);
    });
}
