import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { DIAGRAM_WRITERS, type DiagramWriter } from '../../formats/diagrams/writers.ts';
import { describePlace } from '../../model/diagnostic.ts';
import { currentAnalysis, useDocument } from '../store/document.ts';
import { messageOf, notify, summaryOf } from '../store/notice.ts';
import { quickWorker } from '../workers/workers.ts';
import type { Command } from './command.ts';
import { IconButton, Menu } from './controls.tsx';
import { download } from './download.ts';

const FORMATS: DiagramWriter[] = [
  {
    label: 'SMV',
    extension: 'smv',
    write: ({ model }) => quickWorker.run((jobs) => jobs.convertToSmv(model!)),
  },
  ...Object.values(DIAGRAM_WRITERS),
];

async function saveAs({ extension, write }: DiagramWriter): Promise<void> {
  const analysis = currentAnalysis();
  const { model } = analysis;
  if (!model) return notify('A model with errors cannot be converted.');
  try {
    const { text, diagnostics } = await write(analysis);
    if (text !== undefined) download(`${model.name}.${extension}`, text);
    notify(
      summaryOf(diagnostics.map(({ span, message }) => `${describePlace(span)}: ${message}`)) || undefined,
    );
  } catch (error) {
    notify(`The conversion failed, through no fault of the model: ${messageOf(error)}`);
  }
}

export const SAVE_AS_COMMANDS = FORMATS.map((format): Command => ({
  label: `Save as ${format.label}`,
  isAvailable: () => !currentAnalysis().smv,
  run: () => void saveAs(format),
}));

export function SaveAsMenu(): ReactNode {
  const isSmv = useDocument(({ analysis }) => analysis.smv !== undefined);
  if (isSmv) return null;
  return (
    <Menu items={SAVE_AS_COMMANDS}>
      <IconButton label="Save in another format" icon={ChevronDown} />
    </Menu>
  );
}
