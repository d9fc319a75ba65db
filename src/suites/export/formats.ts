import type { Model } from '../../model/model.ts';
import { Refined } from '../refined.ts';
import type { Suite } from '../suite.ts';
import { callsFiles } from './calls.ts';
import { type Contract, contractOf } from './contract.ts';
import { type ExportedFile, fileOf, GENERATED } from './file.ts';
import { pytestFiles } from './pytest.ts';
import { scriptsOf } from './script.ts';
import type { Script } from './statements.ts';
import { vitestFiles } from './vitest.ts';

interface Format {
  label: string;
  /** The command that runs the files. */
  command?: string;
  /** The tests come first. */
  files: (model: Model, suite: Suite) => ExportedFile[];
}

function rendering(
  render: (modelName: string, contract: Contract, scripts: Script[]) => ExportedFile[],
): Format['files'] {
  return (model, suite) => {
    const { system } = new Refined(model);
    const contract = contractOf(system);
    return render(model.name, contract, scriptsOf(system, contract, suite));
  };
}

const TABLE = {
  vitest: { label: 'Vitest', command: 'npx vitest run', files: rendering(vitestFiles) },
  pytest: { label: 'pytest', command: 'pytest', files: rendering(pytestFiles) },
  calls: { label: 'List of calls', files: rendering(callsFiles) },
  json: {
    label: 'JSON',
    files: (model, suite) => [fileOf(`${model.name}.suite.json`, [suiteAsJson(suite)])],
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof TABLE;

export const FORMATS: Record<FormatName, Format> = TABLE;

export function suiteAsJson(suite: Suite): string {
  return JSON.stringify(suite, null, 2);
}

/** Whether a file is one that an earlier export made, and so may be replaced. */
export function isGenerated(text: string): boolean {
  return text.split('\n', 1)[0].includes(GENERATED) || /^\s*\{\s*"generator": "telltale"/.test(text);
}
