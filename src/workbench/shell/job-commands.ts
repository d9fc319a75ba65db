import { showDialog } from '../store/dialog.ts';
import { currentAnalysis, type Opened, useDocument } from '../store/document.ts';
import { distinguishing, useFaults, wantFaults } from '../store/faults.ts';
import { leaveField } from '../store/navigation.ts';
import { type ResultsTab, resumeWalk, showTab } from '../store/playback.ts';
import { generation, useResults } from '../store/results.ts';
import { checking, useVerdicts } from '../store/verdicts.ts';
import type { Command } from './command.ts';
import { canExport } from './export-dialog.tsx';

function jobCommand(label: string, keys: string | undefined, start: () => unknown): Command {
  return {
    label,
    keys,
    isAvailable: () => currentAnalysis().model !== undefined,
    run() {
      leaveField();
      start();
    },
  };
}

export const SIMULATE = jobCommand('Simulate', undefined, () =>
  currentAnalysis().model?.timing === 'real-time' ? showTab('behaviours') : resumeWalk(),
);

export const CHECK = jobCommand('Check', 'Ctrl+Shift+Enter', () => {
  showTab('properties');
  return checking.start();
});

export const GENERATE = jobCommand('Generate', 'Ctrl+Enter', () => {
  showTab('tests');
  return generation.start();
});

export const DISTINGUISH = jobCommand('Distinguish', undefined, () => {
  showTab('faults');
  wantFaults();
  return distinguishing.start();
});

export const JOB_COMMANDS: Command[] = [
  GENERATE,
  CHECK,
  SIMULATE,
  DISTINGUISH,
  {
    label: 'Cancel the search',
    isAvailable: () => [useResults, useVerdicts, useFaults].some((store) => store.getState().running),
    run: () => [generation, checking, distinguishing].forEach((job) => job.cancel()),
  },
  { label: 'Export tests', keys: 'Ctrl+E', isAvailable: canExport, run: () => showDialog('export') },
];

const TABS: ResultsTab[] = [
  'tests',
  'properties',
  'faults',
  'mutation',
  'behaviours',
  'trace',
  'derivation',
  'problems',
];

export function hasDerivations({ smv, context }: Opened): boolean {
  return !smv && context.timing === 'clocked';
}

export const TAB_COMMANDS = TABS.map((tab): Command => ({
  label: `Show the ${tab}`,
  isAvailable: () => tab !== 'derivation' || hasDerivations(useDocument.getState().shown),
  run: () => showTab(tab),
}));
