import { type Command } from 'commander';
import type { DistinguishOptions } from '../distinguish.ts';
import { addSuiteJob, collect } from './options.ts';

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
    .action(async (file: string, other: string | undefined, options: DistinguishOptions) => {
      const { distinguishCommand } = await import('../distinguish.ts');
      process.exitCode = await distinguishCommand(file, other, options);
    });
}
