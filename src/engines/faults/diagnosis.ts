import { anyLimitMetBy } from '../../solvers/limit.ts';
import { CORRECT, type Laboratory } from './laboratory.ts';
import type { TestVerdict } from './telling.ts';

/** The first node is the root. */
export type DiagnosisNode =
  | { probe: number; ifPasses: number; otherwise: number }
  // Rivals, and perhaps `CORRECT`. They are `alike` if it is proved that no test tells them apart.
  | { suspects: number[]; areAlike: boolean };

/** So many pairs of one group that only may differ are tried, in search of one that surely does. */
const MOST_UNSURE_PAIRS = 30;

/** For each probe, the verdict on each rival. */
export type Matrix = TestVerdict[][];

export function matrixOf(laboratory: Laboratory): Matrix {
  const rivals = [...laboratory.findings.keys()];
  return laboratory.probes.map((_, probe) => laboratory.verdicts(probe, rivals));
}

/** A tree of tests that says which rival the system is. Where the matrix leaves several, further tests are made. */
export function diagnose(laboratory: Laboratory, matrix: Matrix): DiagnosisNode[] {
  const ofModel = matrix.map((_, probe) => laboratory.verdicts(probe, [CORRECT])[0]);
  const nodes: DiagnosisNode[] = [];
  const groups = [[CORRECT, ...laboratory.findings.keys()]];

  for (const suspects of groups) {
    const splits = matrix.map((row, probe) =>
      splitBy(
        probe,
        suspects,
        suspects.map((rival) => row[rival] ?? ofModel[probe]),
      ),
    );
    let split = splits.reduce((best, each) => (sizeOf(each) < sizeOf(best) ? each : best), splits[0]) as
      Split | undefined;
    if (!split || sizeOf(split) === suspects.length) {
      // Once the time is up, the tree is finished with the tests that there are.
      let found: ReturnType<typeof furtherSplit> | undefined;
      anyLimitMetBy(() => (found = furtherSplit(laboratory, suspects)));
      split = typeof found === 'object' ? found : undefined;
      if (!split) nodes.push({ suspects, areAlike: found === 'alike' });
    }
    if (split) {
      nodes.push({
        probe: split.probe,
        ifPasses: groups.push(split.passing) - 1,
        otherwise: groups.push(split.failing) - 1,
      });
    }
  }
  return nodes;
}

interface Split {
  probe: number;
  passing: number[];
  failing: number[];
}

function splitBy(probe: number, suspects: readonly number[], verdicts: readonly TestVerdict[]): Split {
  return {
    probe,
    passing: suspects.filter((_, i) => verdicts[i] !== 'fails'),
    failing: suspects.filter((_, i) => verdicts[i] !== 'passes'),
  };
}

function sizeOf({ passing, failing }: Split): number {
  return Math.max(passing.length, failing.length);
}

function furtherSplit(laboratory: Laboratory, suspects: readonly number[]): Split | 'alike' | 'unsure' {
  // While the system may be correct, only its own tests are safe to run, and those have all been tried.
  if (suspects[0] === CORRECT) {
    return suspects.slice(1).every((rival) => laboratory.findings[rival].discrimination === 'none')
      ? 'alike'
      : 'unsure';
  }
  let unsure = 0;
  for (let open = [...suspects]; open.length > 1 && unsure < MOST_UNSURE_PAIRS;) {
    const [first, ...others] = open;
    open = [];
    for (const other of others) {
      const probe = laboratory.separate(first, other);
      const split =
        typeof probe === 'number' && splitBy(probe, suspects, laboratory.verdicts(probe, suspects));
      if (split && sizeOf(split) < suspects.length) return split;
      if (probe !== 'alike') open.push(other);
    }
    unsure += open.length;
  }
  return unsure === 0 ? 'alike' : 'unsure';
}
