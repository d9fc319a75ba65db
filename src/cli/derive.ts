import { derive, type DeriveRequest, type DeriveResult } from '../jobs/derive.ts';
import { derivable, standingOf } from '../suites/derivation/derivation.ts';
import { derivationFile, type DerivationFormat } from '../suites/derivation/formats.ts';
import { rowsOf } from '../suites/derivation/rows.ts';
import { derivationAsText } from '../suites/derivation/text.ts';
import { exitStatusOf, Refusal } from './failure.ts';
import { openClockedModel, type OpenModel, rejectUnknown, type Voice } from './open-model.ts';
import { describeCauses, MARKS, printable } from './report.ts';
import { parseSteps } from './steps.ts';
import { printMessage, printResult } from './terminal.ts';
import { writeFiles } from './write-files.ts';

export interface DeriveChoices {
  goal?: string[];
  step?: string[];
  end?: DeriveRequest['ending'];
  timeout: number;
}

export interface DeriveOptions extends DeriveChoices {
  format?: DerivationFormat;
  out?: string;
  json?: boolean;
}

export function openForDerivation(path: string, timeout: number, voice?: Voice): Promise<OpenModel> {
  return openClockedModel(path, timeout, 'A derivation', voice);
}

function goalsToDerive({ path, model }: OpenModel, { goal: named }: DeriveChoices): string[] {
  named?.forEach((name) => rejectUnknown(path, 'goal or call', name, derivable(model)));
  const goals = named ?? (model.goals.length > 0 ? model.goals.map(({ name }) => name) : derivable(model));
  if (goals.length === 0) {
    throw new Refusal(`${path}:1:1: There is nothing to derive: add a goal or an operation.`);
  }
  return goals;
}

export function deriveFor(opened: OpenModel, choices: DeriveChoices): Entry[] {
  const { path, model } = opened;
  const { step: steps = [], end: ending, timeout } = choices;
  const goals = goalsToDerive(opened, choices);
  const moves = parseSteps(path, model, steps);
  const deadline = Date.now() + 1000 * timeout;
  return goals.map((goal, i) => {
    const timeoutSeconds = Math.max(0.1, Math.round((deadline - Date.now()) / (goals.length - i) / 100) / 10);
    const result = derive({ model, goal, moves, ending, timeoutSeconds });
    if (result.status === 'refused') throw new Refusal(result.reason.text);
    return {
      goal,
      result,
      isHazard: model.goals.some(({ name, kind }) => name === goal && kind === 'hazard'),
    };
  });
}

export async function deriveCommand(path: string, options: DeriveOptions): Promise<number> {
  const { format, out, json, timeout } = options;
  const opened = await openForDerivation(path, timeout);
  const goals = goalsToDerive(opened, options);
  if (out !== undefined && !format) throw new Refusal('--out needs a --format.');
  if (format && out === undefined && (json || goals.length > 1)) {
    throw new Refusal('Standard output takes one document. Choose one --goal, or add --out FOLDER.');
  }

  const results = deriveFor(opened, options);
  const files = results.flatMap(({ result }) =>
    format && result.status === 'derived' ? derivationFile(result, format) : [],
  );
  if (out !== undefined) writeFiles(files, out).forEach(printMessage);
  if (json) printResult(JSON.stringify({ derivations: results.map(derivationAsJson) }, null, 2));
  else if (out === undefined && files.length > 0) printResult(printable(files[0].text.trimEnd()));
  else printResult(printable(results.map(asText).join('\n\n')));
  return exitStatusOf(results.map(outcomeOf));
}

interface Entry {
  goal: string;
  result: DeriveResult;
  isHazard: boolean;
}

function outcomeOf({ result, isHazard }: Entry): 'positive' | 'negative' | 'undecided' {
  if (result.status === 'undecided') return result.status;
  if (isHazard) return result.status === 'unreachable' ? 'positive' : 'negative';
  return result.status === 'derived' && standingOf(result) !== 'unproved' ? 'positive' : 'negative';
}

function asText(entry: Entry): string {
  const { goal, result } = entry;
  const lines =
    result.status === 'derived'
      ? derivationAsText(result)
      : [
          `${goal}: ${result.status}`,
          ...[result.reason.text, ...describeCauses(result.reason.causes)].map((line) => `  ${line}`),
        ];
  return `${MARKS[outcomeOf(entry)]} ${lines.join('\n')}`;
}

export interface DerivationAsJson {
  goal: string;
  status: Exclude<DeriveResult['status'], 'derived'> | ReturnType<typeof standingOf>;
  reason?: string;
  certainty?: Extract<DeriveResult, { status: 'derived' }>['certainty'];
  branches?: { lines: ReturnType<typeof rowsOf>; remains?: string[] }[];
}

export function derivationAsJson({ goal, result }: Entry): DerivationAsJson {
  if (result.status !== 'derived') return { goal, status: result.status, reason: result.reason.text };
  const branches = result.branches.map((branch) => ({
    lines: rowsOf(result, branch),
    remains: branch.remainder?.goal.flatMap(({ text, isShown }) => (isShown ? [] : text)),
  }));
  return { goal, status: standingOf(result), certainty: result.certainty, branches };
}
