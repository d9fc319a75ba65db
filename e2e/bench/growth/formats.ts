import { writeArchive } from '../../../src/formats/bundles/archive.ts';
import { DIAGRAM_WRITERS } from '../../../src/formats/diagrams/writers.ts';
import { TRACE_LABELS } from '../../../src/formats/traces/labels.ts';
import { DERIVATION_FORMATS } from '../../../src/suites/derivation/formats.ts';
import { FORMATS } from '../../../src/suites/export/formats.ts';
import { largeMachine, stockChain } from '../models.ts';
import type { Content } from '../driver.ts';
import { type Case, openModel, openWithTest, OUTPUT } from './case.ts';
import * as inputs from './inputs.ts';

/** Every input names its last part so. */
const lastOf = (size: number) => new RegExp(`\\bs${size - 1}\\b`, 'i');

/** The value before the last stands in no declaration, so only a whole run has it. */
const lastStepOf = (size: number) => new RegExp(`\\b${size - 1}\\b`);

/** In the page, from picking the file until Save gives the model. */
function importing(format: string, file: string, unit: string, textOf: (size: number) => Content): Case {
  return {
    name: `import ${format}`,
    unit,
    size: 300,
    files: (size) => ({ [file]: textOf(size) }),
    command: () => `convert ${file}`,
    answer: lastOf,
    prepare: async () => {},
    async inPage(page, { files }) {
      await page.pick(file, files[file]);
      return page.download('Save');
    },
  };
}

function archiveOf(states: number): Content {
  const file = { path: 'machine.tell', text: largeMachine(states) };
  const imports = [{ importer: 'ring.tell', wanted: file.path, file }];
  return writeArchive({ path: 'ring.tell', text: `import "${file.path}"`, imports });
}

export const IMPORTS: Case[] = [
  importing('.tell', 'ring.tell', 'states', largeMachine),
  {
    ...importing('SMV', 'ring.smv', 'variables', inputs.smvShiftRegister),
    command: () => 'check ring.smv',
  },
  { ...importing('an archive', 'ring.zip', 'states', archiveOf), command: () => 'convert ring.zip --to dot' },
  importing('Mermaid', 'ring.mmd', 'states', inputs.mermaid),
  importing('PlantUML', 'ring.puml', 'states', inputs.plantUml),
  importing('a state table', 'ring.csv', 'states', inputs.stateTable),
  importing('GraphWalker JSON', 'ring.json', 'states', inputs.graphWalkerJson),
  importing('GraphML', 'ring.graphml', 'states', inputs.graphMl),
  importing('Mealy DOT', 'ring.dot', 'states', inputs.mealyDot),
  { ...importing('XMILE', 'chain.xmile', 'stocks', stockChain), size: 150 },
  importing('a netlist', 'chain.bench', 'gates', inputs.gateChain),
];

const MODEL_WRITERS = { smv: { label: 'SMV' }, ...DIAGRAM_WRITERS };

/** The formats come from the product's own tables, so a new one is timed at once. */
export const EXPORTS: Case[] = [
  {
    name: 'export tests',
    unit: 'steps',
    size: 500,
    files: (size) => ({ 'climb.tell': inputs.climbWithGoal(size) }),
    formats: Object.keys(FORMATS),
    command: () => 'generate climb.tell --format FORMAT',
    answer: lastStepOf,
    prepare: (page, trial) => openWithTest(page, trial).then(() => page.press('Export')),
    inPage: (page, { format }) => page.download(FORMATS[format].label, 'Download the tests'),
  },
  {
    name: 'export a trace',
    unit: 'steps',
    size: 1000,
    files: (size) => ({ 'climb.smv': inputs.smvClimb(size) }),
    formats: Object.keys(TRACE_LABELS),
    command: () => 'check climb.smv --format FORMAT',
    answer: (size, format) => (format === 'vcd' ? `b${(size - 1).toString(2)} ` : lastStepOf(size)),
    async prepare(page, trial) {
      await openModel(page, trial);
      await page.press('Check');
      await page.finish(` / ${trial.size}`);
    },
    inPage: (page, { format }) => page.download('Save the trace', TRACE_LABELS[format]),
  },
  {
    name: 'export a derivation',
    unit: 'steps',
    size: 100,
    files: (size) => ({ 'climb.tell': inputs.climbWithGoal(size) }),
    formats: Object.keys(DERIVATION_FORMATS),
    command: () => 'derive climb.tell --goal Top --format FORMAT',
    answer: lastStepOf,
    async prepare(page, trial) {
      await openModel(page, trial);
      await page.press('Derivation');
      await page.finish('Every line is proved');
    },
    inPage: (page, { format }) => page.download('Save the derivation', DERIVATION_FORMATS[format].label),
  },
  {
    name: 'convert',
    unit: 'states',
    size: 300,
    files: (size) => ({ 'machine.tell': largeMachine(size) }),
    formats: Object.keys(MODEL_WRITERS),
    command: () => 'convert machine.tell --to FORMAT',
    answer: lastOf,
    inPage: (page, { format }) =>
      page.download('Save in another format', `Save as ${MODEL_WRITERS[format].label}`),
  },
  {
    name: 'share a link',
    unit: 'states',
    size: 300,
    files: (size) => ({ 'machine.tell': largeMachine(size) }),
    command: () => 'share machine.tell',
    answer: (size) => new RegExp(`#share=\\S{${size}}`),
    async inPage(page) {
      await page.press('Share');
      return Buffer.from(await page.page.locator('[role=dialog] [aria-label=Link]').inputValue());
    },
  },
  {
    name: 'share an archive',
    unit: 'states',
    size: 300,
    files: (size) => ({ 'ring.zip': archiveOf(size) }),
    command: () => `share ring.zip --out ${OUTPUT}`,
    answer: lastOf,
    inPage: (page) => page.download('Save'),
  },
  {
    name: 'export a picture',
    unit: 'states',
    size: 30,
    files: (size) => ({ 'machine.tell': largeMachine(size) }),
    formats: ['SVG', 'PNG'],
    answer: (size, format) => (format === 'SVG' ? lastOf(size) : 'IEND'),
    inPage: (page, { format }) => page.download('Save as a picture', `Save as ${format}`),
  },
];
