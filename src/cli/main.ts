import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { describeFailure } from '../jobs/control.ts';
import { USUAL_LIMIT } from '../jobs/simulate.ts';
import type { CheckOptions } from './check.ts';
import { addConvert } from './commands/convert.ts';
import { addFaultCommands } from './commands/faults.ts';
import { addGenerate } from './commands/generate.ts';
import { addJob, addTraceJob, collect, EXIT_HELP, wholeNumber } from './commands/options.ts';
import { addRun } from './commands/run.ts';
import { addShare } from './commands/share.ts';
import type { DeriveOptions } from './derive.ts';
import { EXIT, Refusal } from './failure.ts';
import { watchHeap } from './heap.ts';
import type { PartitionsOptions } from './partitions.ts';
import type { ReplayOptions } from './replay.ts';
import type { ServeOptions } from './serve.ts';
import { simulateCommand, type SimulateOptions } from './simulate.ts';
import type { SolveOptions } from './solve.ts';
import { printMessage } from './terminal.ts';

function buildProgram(): Command {
  const program = new Command('telltale')
    .description('Turns models into tests. Without a command, it serves the workbench on this machine.')
    .version(version)
    .exitOverride()
    .enablePositionalOptions()
    .argument('[file]', 'a model to open')
    .option(
      '--port <number>',
      'where to serve; 0 takes any free port (default: 4770, or the next that is free)',
      wholeNumber(0, 65_535),
    )
    .option('--result <file>', 'a result of ‘telltale run’ to show beside the model')
    .allowExcessArguments()
    .action(async (file: string | undefined, options: ServeOptions) => {
      if (program.args.length > 1) throw new Refusal(`There is no command ‘${file}’. See telltale --help.`);
      const { serveCommand } = await import('./serve.ts');
      await serveCommand(file, options);
    });

  addGenerate(program);
  addFaultCommands(program);
  addRun(program);

  addJob(program, 'derive', 'refine the general contract into a test, one proved law a line')
    .option('--goal <name>', 'only this goal, or this call; may be repeated', collect)
    .option('--step <step>', 'choose by hand: "Deposit(500)" or "door := open"; may be repeated', collect)
    .addOption(
      new Option('--end <how>', 'after those, search for the rest, end the test, or show what remains')
        .choices(['search', 'skip', 'open'])
        .default('search'),
    )
    .addOption(new Option('--format <format>', 'export it').choices(['markdown', 'latex']))
    .option('--out <folder>', 'where to write it, one file for each goal')
    .action(async (file: string, options: DeriveOptions) => {
      const { deriveCommand } = await import('./derive.ts');
      process.exitCode = await deriveCommand(file, options);
    });

  addJob(
    program,
    'partitions',
    'list the cases and boundaries of each operation, and the abstract states',
  ).action(async (file: string, options: PartitionsOptions) => {
    const { partitionsCommand } = await import('./partitions.ts');
    process.exitCode = await partitionsCommand(file, options);
  });

  addJob(program, 'simulate', 'list the behaviours of a model')
    .option(
      '--limit <states>',
      `where to cut the tree off (default: ${USUAL_LIMIT.plain})`,
      wholeNumber(1, 1_000_000),
    )
    .option(
      '--jumps <number>',
      'how often the tester or the environment may interfere (default: 0)',
      wholeNumber(0, 100),
    )
    .option('--new-landmarks', 'make a landmark of each first value and turning point')
    .option('--graph', 'list each state once, with its successors')
    .option('--witness', 'look for numbers that show each behaviour to be real')
    .action(async (file: string, options: SimulateOptions) => {
      process.exitCode = await simulateCommand(file, options);
    });

  addTraceJob(program, 'check', 'give a verdict on each property and each operation')
    .option('--property <name>', 'only this one; may be repeated', collect)
    .option('--count', 'count the states that can be reached')
    .addHelpText('after', EXIT_HELP)
    .action(async (file: string, options: CheckOptions) => {
      const { checkCommand } = await import('./check.ts');
      process.exitCode = await checkCommand(file, options);
    });

  addTraceJob(program, 'replay', 'check the traces of NuSMV against a model, and tell what they break')
    .argument('<trace>', 'a file with NuSMV’s text or XML')
    .action(async (file: string, trace: string, options: ReplayOptions) => {
      const { replayCommand } = await import('./replay.ts');
      process.exitCode = await replayCommand(file, trace, options);
    });

  addJob(
    program,
    'solve',
    'decide a quantified Boolean formula: exit status 10 if true, 20 if false',
    'a QDIMACS file',
  )
    .option('--certify', 'go on after the verdict until a winning strategy is checked')
    .addOption(
      new Option('--engine <name>', 'use only this one').choices([
        'bdd',
        'refinement',
        'expansion',
        'learning',
      ]),
    )
    .action(async (file: string, options: SolveOptions) => {
      const { solveCommand } = await import('./solve.ts');
      process.exitCode = solveCommand(file, options);
    });

  addConvert(program);
  addShare(program);
  return program;
}

function exitStatusFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.positive : EXIT.badInput;
  const isRefusal = error instanceof Refusal;
  printMessage(isRefusal ? error.message : describeFailure('Telltale', error));
  return isRefusal ? EXIT.badInput : EXIT.undecided;
}

// A reader such as `head` may stop listening before the result ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exitCode = exitStatusFor(error);
});

watchHeap();
buildProgram()
  .parseAsync()
  .catch((error: unknown) => (process.exitCode = exitStatusFor(error)));
