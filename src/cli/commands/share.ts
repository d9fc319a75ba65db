import type { Command } from 'commander';
import { HOST, USUAL_PORT } from '../address.ts';
import type { ShareOptions } from '../share.ts';

export function addShare(program: Command): void {
  program
    .command('share')
    .description('pack a model with its imports into a link, or into a zip archive')
    .argument('<file>', 'a model in any format that is read')
    .option('--site <address>', 'the workbench that the link opens', `http://${HOST}:${USUAL_PORT}/`)
    .option('--out <file>', 'write this .zip file in place of a link')
    .action(async (file: string, options: ShareOptions) => {
      const { shareCommand } = await import('../share.ts');
      await shareCommand(file, options);
    });
}
