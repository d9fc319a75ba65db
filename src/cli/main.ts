import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { TRACE_LABELS } from '../formats/traces/labels.ts';
import { USUAL_LIMIT } from '../jobs/simulate.ts';
import { CRITERIA } from '../suites/criteria.ts';
import { FORMATS } from '../suites/export/formats.ts';
import type { CheckOptions } from './check.ts';
import type { ConvertOptions } from './convert.ts';
import type { DeriveOptions } from './derive.ts';
import type { DistinguishOptions } from './distinguish.ts';
import { EXIT, reasonFor, Refusal } from './failure.ts';
import { generateCommand, type GenerateOptions } from './generate.ts';
import type { PartitionsOptions } from './partitions.ts';
import type { ReplayOptions } from './replay.ts';
import { simulateCommand, type SimulateOptions } from './simulate.ts';
import type { SolveOptions } from './solve.ts';
import { printMessage } from './terminal.ts';

const DEFAULT_TIMEOUT_SECONDS = 60;

const EXIT_HELP = `
Exit status:
  0  every goal is covered, every hazard unreachable, and every property holds
  1  a goal is unreachable, a hazard can happen, or a property fails or is vacuous
  2  bad input
  3  something is undecided within the limits`;

function parseSeconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds above 0.');
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && least <= Number(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

function collect(name: string, names: string[] = []): string[] {
  return [...names, name];
}

function addJob(
  program: Command,
  name: string,
  description: string,
  file = 'a .tell, SMV or XMILE file',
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

function addTraceJob(program: Command, name: string, description: string): Command {
  return addJob(program, name, description)
    .addOption(new Option('--format <format>', 'write the traces').choices(Object.keys(TRACE_LABELS)))
    .option('--out <folder>', 'where to write them, one file for each');
}

function addSuiteJob(program: Command, name: string, description: string): Command {
  return addJob(program, name, description)
    .option('--abstract', 'list every variable in each step, and refine nothing')
    .addOption(new Option('--format <format>', 'export the tests').choices(Object.keys(FORMATS)))
    .option('--out <folder>', 'where to write the exported files; an adapter that is there is kept');
}

function buildProgram(): Command {
  const program = new Command('telltale')
    .description('Turns models into tests. Without a command, it serves the workbench on this machine.')
    .version(version)
    .exitOverride()
    .enablePositionalOptions()
    .argument('[file]', 'a .tell, SMV or XMILE file to open')
    .option(
      '--port <number>',
      'where to serve; 0 takes any free port (default: 4770, or the next that is free)',
      wholeNumber(0, 65_535),
    )
    .allowExcessArguments()
    .action(async (file: string | undefined, { port }: { port?: number }) => {
      if (program.args.length > 1) throw new Refusal(`There is no command ‘${file}’. See telltale --help.`);
      const { serveCommand } = await import('./serve.ts');
      await serveCommand(file, port);
    });

  addSuiteJob(program, 'generate', 'find the shortest test for each goal, hazard, property and kept test')
    .option('--goal <name>', 'only this one; may be repeated', collect)
    .addOption(new Option('--cover <what>', 'one goal for each of these').choices(Object.keys(CRITERIA)))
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
    .action(async (file: string, other: string | undefined, options: DistinguishOptions) => {
      const { distinguishCommand } = await import('./distinguish.ts');
      process.exitCode = await distinguishCommand(file, other, options);
    });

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

  program
    .command('convert')
    .description('print a model as formatted .tell text, or as SMV')
    .argument('<file>', 'a .tell or XMILE file')
    .allowExcessArguments(false)
    .addOption(new Option('--to <format>', 'the format to write').choices(['tell', 'smv']).default('tell'))
    .option('--out <file>', 'where to write it, in place of standard output')
    .action(async (file: string, options: ConvertOptions) => {
      const { convertCommand } = await import('./convert.ts');
      await convertCommand(file, options);
    });
  return program;
}

function exitStatusFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.positive : EXIT.badInput;
  const isRefusal = error instanceof Refusal;
  printMessage(
    isRefusal ? error.message : `Telltale failed, through no fault of the model: ${reasonFor(error)}`,
  );
  return isRefusal ? EXIT.badInput : EXIT.undecided;
}

// A reader such as `head` may stop listening before the result ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exitCode = exitStatusFor(error);
});

buildProgram()
  .parseAsync()
  .catch((error: unknown) => (process.exitCode = exitStatusFor(error)));
