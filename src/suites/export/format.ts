import type { Model } from '../../model/model.ts';
import { Refined } from '../refined.ts';
import type { Suite } from '../suite.ts';
import { type Contract, contractOf } from './contract.ts';
import type { ExportedFile } from './file.ts';
import { scriptsOf } from './script.ts';
import type { Script } from './statements.ts';

export interface Format {
  label: string;
  /** The command that runs the files. */
  command?: string;
  /** The tests come first. */
  files: (model: Model, suite: Suite) => ExportedFile[];
}

export function rendering(
  render: (modelName: string, contract: Contract, scripts: Script[]) => ExportedFile[],
): Format['files'] {
  return (model, suite) => {
    const { system } = new Refined(model);
    const contract = contractOf(system);
    return render(model.name, contract, scriptsOf(system, contract, suite));
  };
}
