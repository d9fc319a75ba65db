import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSmv } from '../../formats/smv/read.ts';
import { isError } from '../../model/diagnostic.ts';
import { checkAlone } from '../check.ts';
import { clock } from '../control.ts';
import { reviewSmv } from '../review.ts';

export function openSmv(text) {
  const smv = readSmv({ path: 'model.smv', text });
  const diagnostics = [...smv.diagnostics, ...(smv.model ? reviewSmv(smv.model, smv.faults) : [])];
  return { diagnostics, model: diagnostics.some(isError) ? undefined : smv.model };
}

/** `{ refusal }`, or the count of states and each property's verdict or value. */
export function ourAnswers(text, seconds?) {
  const { model, diagnostics } = openSmv(text);
  if (!model) {
    return { refusal: diagnostics.map(({ span, message }) => `${span.line}: ${message}`).join('\n') };
  }
  const { verdicts, reachableStates } = checkAlone({ model, count: true }, clock(seconds));
  return {
    states: Number(reachableStates),
    answers: verdicts.map(({ kind, name, verdict, value }) => ({ kind, name, answer: verdict ?? value })),
  };
}

const SCRIPT = `set on_failure_script_quits 1
unset counter_examples
go
check_property
show_property
print_reachable_states
quit
`;
const KINDS = { CTL: 'ctl', LTL: 'ltl', Invar: 'invariant', Quantitative: 'compute', PSL: 'psl' };
const ANSWERS = { True: 'holds', False: 'fails', Infinite: 'infinity', Undefined: 'undefined' };

/** The same from NuSMV, which lists the properties kind by kind. Undefined if it crashes or takes too long. */
export function answersOfNusmv(program, text, seconds = 10) {
  const folder = mkdtempSync(join(tmpdir(), 'telltale-'));
  writeFileSync(join(folder, 'model.smv'), text);
  writeFileSync(join(folder, 'script'), SCRIPT);
  const { stdout, stderr, signal, error } = spawnSync(program, ['-source', 'script', 'model.smv'], {
    cwd: folder,
    encoding: 'utf8',
    timeout: 1000 * seconds,
    killSignal: 'SIGKILL',
    maxBuffer: Infinity,
  });
  rmSync(folder, { recursive: true });
  if (signal) return undefined;
  if (error) throw error;
  const states = /^reachable states: (\S+)/m.exec(stdout)?.[1];
  if (states === undefined) return { refusal: stderr.trim() };
  const rows = stdout.matchAll(/^ +\[(CTL|LTL|Invar|Quantitative|PSL) +(\S+) +\S+ +(.*)\]$/gm);
  return {
    states: Number(states),
    answers: [...rows].map(([, kind, answer, name]) => ({
      kind: KINDS[kind],
      name,
      answer: ANSWERS[answer] ?? answer,
    })),
  };
}
