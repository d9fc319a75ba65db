import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { IMPORTED_EXTENSIONS, importerFor } from '../../../src/formats/importers.ts';
import { run, telltale, writeInto } from '../../support/processes.ts';
import { Driver } from '../driver.ts';
import { median, reportingFailure } from '../measure.ts';
import { type InNewPage, withPages } from '../pages.ts';
import { figure, printTable } from '../tables.ts';
import { type Case, openModel, OUTPUT, type Trial } from './case.ts';
import { EXPORTS, IMPORTS } from './formats.ts';
import { JOBS } from './jobs.ts';

const SMALL = 12;
const MOST_ROUNDS = 3;
const MILLISECONDS_PER_FIGURE = 600;

const CASES = [...JOBS, ...IMPORTS, ...EXPORTS];

/** The commands that are no job. */
const UNTIMED = ['serve', 'help'];

function requireEveryCase(): void {
  const timed = CASES.map(({ command }) => command?.(SMALL).split(' ')[0]);
  const commands = [...telltale(['--help']).stdout.matchAll(/^ {2}(\w+) \[/gm)].map(([, name]) => name);
  const importers = IMPORTS.map(({ files }) => importerFor(Object.keys(files(SMALL))[0]));
  const missing = [
    ...commands.filter((name) => ![...timed, ...UNTIMED].includes(name)),
    ...IMPORTED_EXTENSIONS.filter((extension) => !importers.includes(importerFor(extension))),
  ];
  if (missing.length > 0) throw new Error(`There is no case for ${missing.join(', ')}.`);
}

function confirm(output: string, answer: string | RegExp): void {
  const isRight = typeof answer === 'string' ? output.includes(answer) : answer.test(output);
  if (!isRight) throw new Error(`${answer} is not in what ends with: ${output.slice(-300)}`);
}

function textOf(file: Buffer): string {
  const isArchive = file.subarray(0, 2).toString() === 'PK';
  return (isArchive ? Object.values(unzipSync(file)) : [file]).map((bytes) => strFromU8(bytes)).join('\n');
}

function outputOf(args: string[], folder: string): string {
  const { stdout } = telltale(args, folder);
  if (!args.includes(OUTPUT)) return stdout;
  const file = readFileSync(join(folder, OUTPUT));
  rmSync(join(folder, OUTPUT));
  return textOf(file);
}

function millisecondsOf(process: () => string, answer: string | RegExp): number {
  const times: number[] = [];
  while (times.length < MOST_ROUNDS && times.length * (times[0] ?? 0) < MILLISECONDS_PER_FIGURE) {
    const start = performance.now();
    const output = process();
    times.push(performance.now() - start);
    confirm(output, answer);
  }
  return median(times);
}

interface Figure {
  /** The format, or the peer. */
  variant?: string;
  milliseconds: number;
  longestTask?: number;
}

function onCommandLine({ command, answer, formats, peer }: Case, { size, files, folder }: Trial): Figure[] {
  const ours = (formats ?? [undefined]).map((format) => {
    const args = command(size).replace('FORMAT', format).split(' ');
    return {
      variant: format,
      milliseconds: millisecondsOf(() => outputOf(args, folder), answer(size, format)),
    };
  });
  if (!peer?.program) return ours;
  const theirs = () => run(peer.program, Object.keys(files), folder).stdout;
  return [...ours, { variant: `by ${peer.name}`, milliseconds: millisecondsOf(theirs, peer.answer) }];
}

function inPages(inNewPage: InNewPage): (each: Case, trial: Trial) => Promise<Figure[]> {
  return ({ prepare = openModel, inPage, answer, formats }, trial) =>
    inNewPage(async (page) => {
      const driver = new Driver(page, trial.folder);
      await prepare(driver, trial);
      const figures: Figure[] = [];
      for (const format of formats ?? [undefined]) {
        const longestTask = await driver.watchTasks();
        const start = performance.now();
        const download = await inPage(driver, { ...trial, format });
        const milliseconds = performance.now() - start;
        if (download) confirm(textOf(download), answer(trial.size, format));
        figures.push({ variant: format, milliseconds, longestTask: await longestTask() });
      }
      return figures;
    });
}

async function linesOf(each: Case, parent: string, measure): Promise<string[][]> {
  const columns: Figure[][] = [];
  for (const size of [SMALL, each.size, 10 * each.size]) {
    const trial = { size, files: each.files(size), folder: mkdtempSync(join(parent, 'case-')) };
    writeInto(trial.folder, trial.files);
    columns.push(await measure(each, trial));
  }
  return columns[0].map(({ variant }, i) => {
    const [small, large, tenfold] = columns.map((figures) => figures[i].milliseconds);
    const { longestTask } = columns[2][i];
    return [
      [each.name, variant].filter(Boolean).join(', '),
      `${figure(each.size)} ${each.unit}`,
      ...[small, large, tenfold, tenfold / large].map(figure),
      longestTask === 0 ? '< 50' : longestTask ? figure(longestTask) : '',
    ];
  });
}

async function printGrowth(cases: Case[], folder: string, measure): Promise<void> {
  requireEveryCase();
  const lines: string[][] = [];
  for (const each of cases) {
    await reportingFailure(each.name, async () => void lines.push(...(await linesOf(each, folder, measure))));
  }
  printTable(['Case', 'n', `At ${SMALL}, ms`, 'At n', 'At 10 n', 'Growth', 'Longest task'], lines);
}

const named = (only: RegExp) => CASES.filter(({ name }) => only.test(name));

export function benchmarkCommandGrowth(folder: string, only: RegExp): Promise<void> {
  return printGrowth(
    named(only).filter(({ command }) => command),
    folder,
    onCommandLine,
  );
}

export function benchmarkPageGrowth(folder: string, only: RegExp): Promise<void> {
  return withPages((inNewPage) => printGrowth(named(only), folder, inPages(inNewPage)));
}
