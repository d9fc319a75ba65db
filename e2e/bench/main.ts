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
import { benchmarkCommandGrowth, benchmarkPageGrowth } from './growth/growth.ts';
import { benchmarkLongTrace } from './long-trace.ts';
import { benchmarkMutation } from './mutation.ts';
import { benchmarkNetlists } from './netlists.ts';
import { benchmarkPage } from './page.ts';
import { benchmarkQbf } from './qbf.ts';
import { benchmarkQualitative } from './qualitative.ts';
import { benchmarkSafety } from './safety.ts';
import { benchmarkSat } from './sat.ts';
import { printRows } from './tables.ts';
import { benchmarkTours } from './tours.ts';

// Prints a Markdown table for each group. Name some of the groups as arguments to run only those.
// `growth:replay` runs only the cases of that group whose names match, in the groups that take a pattern.
const GROUPS = {
  cancel: benchmarkCancel,
  growth: benchmarkCommandGrowth,
  'page-growth': benchmarkPageGrowth,
  cli: benchmarkCommandLine,
  page: benchmarkPage,
  editing: benchmarkEditing,
  trace: benchmarkLongTrace,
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

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const folder = mkdtempSync(join(tmpdir(), 'telltale-bench-'));
try {
  for (const argument of wanted) {
    const [group, only = ''] = argument.split(':');
    if (!GROUPS[group]) throw new Error(`The groups are ${Object.keys(GROUPS).join(', ')}.`);
    const rows = await GROUPS[group](folder, new RegExp(only));
    if (rows) printRows(rows);
  }
} finally {
  rmSync(folder, { recursive: true });
}
