import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { benchmarkBdds } from './bdd.ts';
import { benchmarkCancel } from './cancel.ts';
import { benchmarkCauseEffect } from './cause-effect.ts';
import { benchmarkChecking } from './checking.ts';
import { benchmarkCommandLine } from './command-line.ts';
import { benchmarkContracts } from './contracts.ts';
import { benchmarkDevices } from './devices.ts';
import { benchmarkEditing } from './editing.ts';
import { benchmarkFaults } from './faults.ts';
import { benchmarkFirstScreen } from './first-screen.ts';
import { benchmarkCommandGrowth, benchmarkPageGrowth } from './growth/growth.ts';
import { benchmarkLongTrace } from './long-trace.ts';
import { reportingFailure, type Row } from './measure.ts';
import { benchmarkMutation } from './mutation.ts';
import { benchmarkNetlists } from './netlists.ts';
import { benchmarkPage } from './page.ts';
import { benchmarkQbf } from './qbf.ts';
import { benchmarkQualitative } from './qualitative.ts';
import { benchmarkSafety } from './safety.ts';
import { benchmarkSat } from './sat.ts';
import { printRows } from './tables.ts';
import { benchmarkTours } from './tours.ts';

// Prints the tables of docs/benchmarks.md. Name some of the groups as arguments to run only those.
// `growth:replay` runs only the cases of that group whose names match, in the groups that take a pattern.
const GROUPS = {
  'first-screen': benchmarkFirstScreen,
  editing: benchmarkEditing,
  'long-trace': benchmarkLongTrace,
  cancel: benchmarkCancel,
  growth: benchmarkCommandGrowth,
  'page-growth': benchmarkPageGrowth,
  cli: benchmarkCommandLine,
  page: benchmarkPage,
  bdd: benchmarkBdds,
  sat: benchmarkSat,
  qbf: benchmarkQbf,
  qualitative: benchmarkQualitative,
  checking: benchmarkChecking,
  contracts: benchmarkContracts,
  devices: benchmarkDevices,
  faults: benchmarkFaults,
  netlists: benchmarkNetlists,
  causes: benchmarkCauseEffect,
  safety: benchmarkSafety,
  tours: benchmarkTours,
  mutation: benchmarkMutation,
};

const TARGETS = ['first-screen', 'editing', 'long-trace', 'cancel'];

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const folder = mkdtempSync(join(tmpdir(), 'telltale-bench-'));
const rows: Row[] = [];
for (const argument of wanted.flatMap((each) => (each === 'targets' ? TARGETS : each))) {
  const [group, only = ''] = argument.split(':');
  await reportingFailure(group, async () => {
    if (!GROUPS[group]) throw new Error(`The groups are ${Object.keys(GROUPS).join(', ')}.`);
    rows.push(...((await GROUPS[group](folder, new RegExp(only))) ?? []));
  });
}
printRows(rows);
rmSync(folder, { recursive: true });
