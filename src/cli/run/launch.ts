import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Refusal } from '../failure.ts';
import type { Launch } from './adapter-process.ts';

export interface AdapterChoice {
  adapter?: string;
  command?: string;
}

export function launchOf({ adapter, command }: AdapterChoice): Launch {
  if (command) return { command };
  if (!adapter) throw new Refusal('Name what to test with --adapter FILE or --command LINE.');
  if (!statSync(adapter, { throwIfNoEntry: false })?.isFile()) {
    throw new Refusal(`${adapter}:1:1: There is no such file. For a program with arguments, use --command.`);
  }
  const path = resolve(adapter);
  if (/\.[cm]?[jt]s$/i.test(path)) {
    return { command: process.execPath, args: [join(import.meta.dirname, 'host.cjs'), path], isHost: true };
  }
  const python = process.platform === 'win32' ? 'python' : 'python3';
  return /\.py$/i.test(path) ? { command: python, args: ['-u', path] } : { command: path, args: [] };
}
