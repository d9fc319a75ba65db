import type { Format } from './format.ts';
import { bundling } from './readable/bundle.ts';
import { gherkinFiles } from './readable/gherkin.ts';
import { procedureFiles } from './readable/procedure.ts';
import { robotFiles } from './readable/robot.ts';
import { timedCsvFiles } from './readable/timed-csv.ts';

export const READABLE_FORMATS = {
  gherkin: { label: 'Gherkin', command: 'npx cucumber-js', files: bundling(gherkinFiles) },
  robot: { label: 'Robot', command: 'robot .', files: bundling(robotFiles) },
  csv: { label: 'CSV', files: bundling(timedCsvFiles) },
  procedure: { label: 'Procedure', files: bundling(procedureFiles) },
} satisfies Record<string, Format>;
