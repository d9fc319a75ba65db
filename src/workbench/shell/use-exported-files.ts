import { useEffect, useState } from 'react';
import type { ExportedFile } from '../../suites/export/file.ts';
import type { FormatName } from '../../suites/export/formats.ts';
import { useDocument } from '../store/document.ts';
import { messageOf, notify } from '../store/notice.ts';
import { useIsOutdated } from '../store/rerun.ts';
import type { Generated } from '../store/results.ts';
import { quickWorker } from '../workers/workers.ts';

const LONGEST_PREVIEW = 60_000;

export function shortened(text: string): string {
  return text.length > LONGEST_PREVIEW
    ? `${text.slice(0, LONGEST_PREVIEW)}\n… The download has the rest.`
    : text;
}

/** Tests stay fresh while mappings change, so those are taken from the text as it is now. */
export function useExportedFiles(format: FormatName, generated: Generated): ExportedFile[] | undefined {
  const [files, setFiles] = useState<ExportedFile[]>();
  const latest = useDocument(({ analysis }) => analysis.model);
  const model = (!useIsOutdated(generated) && latest) || generated.model;
  const { suite } = generated;
  useEffect(() => {
    quickWorker
      .run((jobs) => jobs.export(format, model, suite))
      .then(setFiles, (error: unknown) => notify(`The export failed: ${messageOf(error)}`));
  }, [format, model, suite]);
  return files;
}
