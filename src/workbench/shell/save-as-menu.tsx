import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { describePlace } from '../../model/diagnostic.ts';
import { currentAnalysis, useDocument } from '../store/document.ts';
import { messageOf, notify, summaryOf } from '../store/notice.ts';
import { quickWorker } from '../workers/workers.ts';
import { IconButton, Menu } from './controls.tsx';
import { download } from './download.ts';

async function saveAsSmv(): Promise<void> {
  const { model } = currentAnalysis();
  if (!model) return notify('A model with errors cannot be converted.');
  try {
    const { text, diagnostics } = await quickWorker.run((jobs) => jobs.convertToSmv(model));
    if (text !== undefined) download(`${model.name}.smv`, text);
    notify(
      summaryOf(diagnostics.map(({ span, message }) => `${describePlace(span)}: ${message}`)) || undefined,
    );
  } catch (error) {
    notify(`The conversion failed, through no fault of the model: ${messageOf(error)}`);
  }
}

export function SaveAsMenu(): ReactNode {
  const isSmv = useDocument(({ analysis }) => analysis.smv !== undefined);
  if (isSmv) return null;
  return (
    <Menu items={[{ label: 'Save as SMV', run: () => void saveAsSmv() }]}>
      <IconButton label="Save in another format" icon={ChevronDown} />
    </Menu>
  );
}
