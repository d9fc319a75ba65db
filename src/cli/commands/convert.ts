import { type Command, Option } from 'commander';
import { DIAGRAM_WRITERS } from '../../formats/diagrams/writers.ts';
import type { ConvertOptions } from '../convert.ts';

export function addConvert(program: Command): void {
  program
    .command('convert')
    .description('print a model as formatted .tell text, as SMV, or as a diagram')
    .argument('<files...>', 'a model in any format that is read, or the GraphWalker files of one model')
    .addOption(
      new Option('--to <format>', 'the format to write')
        .choices(['tell', 'smv', ...Object.keys(DIAGRAM_WRITERS)])
        .default('tell'),
    )
    .option('--out <file>', 'where to write it, in place of standard output')
    .action(async (files: string[], options: ConvertOptions) => {
      const { convertCommand } = await import('../convert.ts');
      await convertCommand(files, options);
    });
}
