import { type Command, Option } from 'commander';
import { CRITERIA } from '../../suites/criteria.ts';
import { FORMATS } from '../../suites/export/formats.ts';
import type { DistinguishOptions } from '../distinguish.ts';
import type { MutateOptions } from '../mutate.ts';
import { addJob, addSuiteJob, collect, shardOption, testsOption } from './options.ts';

const MUTATE_EXIT_HELP = `
Exit status:
  0  no mutant survives, and none is undecided
  1  a mutant survives
  2  bad input
  3  something is undecided within the limits`;

export function addFaultCommands(program: Command): void {
  addSuiteJob(program, 'distinguish', 'find tests that tell a model from its faults, or from another model')
    .argument('[other]', 'the other model')
    .option('--fault <name>', 'only this one, which may be stuck-at, as in relay/1; may be repeated', collect)
    .option('--stuck-at', 'add stuck-at faults; a model that declares no fault has them anyway')
    .option('--controlled <names>', 'treat these variables as inputs', collect)
    .option('--uncontrolled <names>', 'as seen, but not set', collect)
    .option('--observed <names>', 'as outputs', collect)
    .option('--hidden <names>', 'as neither seen nor set', collect)
    .option('--matrix', 'say which test reveals which fault')
    .option('--diagnose', 'make a tree of tests that says which fault it is')
    .addOption(shardOption('faults'))
    .action(async (file: string, other: string | undefined, options: DistinguishOptions) => {
      const { distinguishCommand } = await import('../distinguish.ts');
      process.exitCode = await distinguishCommand(file, other, options);
    });

  addJob(program, 'mutate', 'score a suite against small changes to the model, and extend it')
    .option('--suite <file>', 'the JSON of a suite (default: the tests that generate gives)')
    .addOption(testsOption())
    .addOption(
      new Option('--cover <what>', 'score the suite that covers these')
        .choices(Object.keys(CRITERIA))
        .conflicts('suite'),
    )
    .option('--extend', 'add tests until every mutant that can be told apart is caught')
    .addOption(new Option('--format <format>', 'export the suite').choices(Object.keys(FORMATS)))
    .option('--out <folder>', 'where to export it; an adapter that is there is kept')
    .addOption(shardOption('mutants'))
    .addHelpText('after', MUTATE_EXIT_HELP)
    .action(async (file: string, options: MutateOptions) => {
      const { mutateCommand } = await import('../mutate.ts');
      process.exitCode = await mutateCommand(file, options);
    });
}
