import { type Command, Option } from 'commander';
import { CRITERIA } from '../../suites/criteria.ts';
import type { RunOptions } from '../run/run.ts';
import { addJob, collect, parseSeconds, shardOption, testsOption, wholeNumber } from './options.ts';

const USUAL_CALL_SECONDS = 10;
const USUAL_SHRINK_TRIES = 2000;

const EXIT_HELP = `
--timeout limits generating and shrinking, each. It never ends a test.

Exit status:
  0  every test passes
  1  a test fails
  2  bad input, or an adapter that does not start
  3  none fails, but a test is inconclusive`;

export function addRun(program: Command): void {
  addJob(program, 'run', 'run tests on a real system, and shrink what fails', 'a suite’s JSON, or a model')
    .option('--adapter <file>', 'a JavaScript adapter, or a program that speaks JSON lines')
    .addOption(
      new Option('--command <line>', 'a shell command that starts such a program').conflicts('adapter'),
    )
    .option('--model <file>', 'the model of the suite (default: the one beside it)')
    .option('--goal <name>', 'for a model: only this one; may be repeated', collect)
    .addOption(
      new Option('--cover <what>', 'for a model: a goal for each of these').choices(Object.keys(CRITERIA)),
    )
    .addOption(testsOption())
    .addOption(shardOption('tests'))
    .option('--junit <file>', 'write JUnit XML')
    .option('--result <file>', 'write the result as JSON, which the workbench opens')
    .option(
      '--call-timeout <seconds>',
      'how long the adapter may take to answer',
      parseSeconds,
      USUAL_CALL_SECONDS,
    )
    .option(
      '--shrink <tries>',
      'the most sequences to try for one failure; 0 tries none',
      wholeNumber(0, 1_000_000),
      USUAL_SHRINK_TRIES,
    )
    .option('--reuse', 'keep the adapter’s process from test to test')
    .addHelpText('after', EXIT_HELP)
    .action(async (file: string, options: RunOptions) => {
      const { runCommand } = await import('../run/run.ts');
      process.exitCode = await runCommand(file, options);
    });
}
