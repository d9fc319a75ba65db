import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, run } from '../support/processes.ts';

export function peakMegabytes(folder: string, args: string[]): number {
  const probe = join(folder, 'peak.cjs');
  writeFileSync(probe, 'process.on("exit", () => console.error(`\\n${process.resourceUsage().maxRSS}`));');
  const { stderr } = run(process.execPath, ['--require', probe, CLI, ...args]);
  return Math.round(Number(stderr.trim().split('\n').at(-1)) / 1024);
}
