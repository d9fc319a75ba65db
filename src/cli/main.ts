import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { CRITERIA } from '../jobs/questions.ts';
import { FORMATS } from '../suites/export/formats.ts';
import { EXIT, reasonFor, Refusal } from './failure.ts';
import { generateCommand, type GenerateOptions } from './generate.ts';
import { printMessage } from './terminal.ts';

const DEFAULT_TIMEOUT_SECONDS = 60;

const EXIT_HELP = `
Exit status:
  0  every goal is covered and every hazard unreachable
  1  a goal is unreachable, or a hazard can happen
  2  bad input
  3  something is undecided within the limits`;

function parseSeconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds above 0.');
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError('It must be a whole number below 65536.');
}

function buildProgram(): Command {
  const program = new Command('telltale')
    .description('Turns models into tests. Without a command, it serves the workbench on this machine.')
    .version(version)
    .exitOverride()
    .enablePositionalOptions()
    .argument('[file]', 'a .tell file to open')
    .option(
      '--port <number>',
      'where to serve; 0 takes any free port (default: 4770, or the next that is free)',
      parsePort,
    )
    .allowExcessArguments()
    .action(async (file: string | undefined, { port }: { port?: number }) => {
      if (program.args.length > 1) throw new Refusal(`There is no command ‘${file}’. See telltale --help.`);
      const { serveCommand } = await import('./serve.ts');
      await serveCommand(file, port);
    });

  program
    .command('generate')
    .description('find the shortest test for each goal, hazard and kept test')
    .argument('<file>', 'a .tell file')
    .allowExcessArguments(false)
    .option('--goal <name>', 'only this one; may be repeated', (name, names?: string[]) => [
      ...(names ?? []),
      name,
    ])
    .addOption(new Option('--cover <what>', 'one goal for each of these').choices(CRITERIA))
    .option('--abstract', 'add the value of every variable to each step')
    .addOption(new Option('--format <format>', 'export the tests').choices(Object.keys(FORMATS)))
    .option('--out <folder>', 'where to write the exported files; an adapter that is there is kept')
    .option('--json', 'print the suite as JSON')
    .option('--timeout <seconds>', 'what is open by then is undecided', parseSeconds, DEFAULT_TIMEOUT_SECONDS)
    .addHelpText('after', EXIT_HELP)
    .action((file: string, options: GenerateOptions) => {
      process.exitCode = generateCommand(file, options);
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
