import { type Command, Option } from 'commander';
import { DIAGRAM_WRITERS } from '../../formats/diagrams/writers.ts';
import type { ConvertOptions } from '../convert.ts';

export function addConvert(program: Command): void {
  program
    .command('convert')
    .description('print a model as formatted .tell text, as SMV, or as a diagram')
    .argument('<file>', 'a .tell, XMILE, DOT or .bench file')
    .allowExcessArguments(false)
    .addOption(
      new Option('--to <format>', 'the format to write')
        .choices(['tell', 'smv', ...Object.keys(DIAGRAM_WRITERS)])
        .default('tell'),
    )
    .option('--out <file>', 'where to write it, in place of standard output')
    .action(async (file: string, options: ConvertOptions) => {
      const { convertCommand } = await import('../convert.ts');
      await convertCommand(file, options);
    });
}
