import { strToU8, zipSync } from 'fflate';
import { Download, X } from 'lucide-react';
import { Dialog, Tabs } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { countOf } from '../../model/wording.ts';
import { type FormatName, FORMATS } from '../../suites/export/formats.ts';
import { useFaults } from '../store/faults.ts';
import { usePlayback } from '../store/playback.ts';
import { useIsOutdated } from '../store/rerun.ts';
import { type Generated, useResults } from '../store/results.ts';
import { IconButton, Toggles } from './controls.tsx';
import { download } from './download.ts';
import type { Option } from './fields.tsx';
import { shortened, useExportedFiles } from './use-exported-files.ts';
import './export-dialog.css';

const FORMAT_OPTIONS = Object.entries(FORMATS).map(
  ([name, { label }]) => [name, label] as Option<FormatName>,
);

export function ExportDialog(): ReactNode {
  const isForFaults = usePlayback(({ source }) => source?.kind === 'fault');
  const forGoals = useResults((state) => state.generated);
  const forFaults = useFaults((state) => state.distinguished);
  const generated = isForFaults ? forFaults : forGoals;
  const isReady = !useIsOutdated(generated) && generated !== undefined && generated.suite.tests.length > 0;
  const [format, setFormat] = useState<FormatName>('vitest');
  return (
    <Dialog.Root>
      <Dialog.Trigger
        className="primary"
        disabled={!isReady}
        title={isReady ? undefined : 'There are no tests for this text yet'}
      >
        <Download size={15} aria-hidden />
        Export
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className="export pane" aria-describedby={undefined}>
          <header className="inline">
            <Dialog.Title>Export tests{isForFaults && ' for faults'}</Dialog.Title>
            <Dialog.Close asChild>
              <IconButton label="Close" icon={X} />
            </Dialog.Close>
          </header>
          <div className="formats">
            <Toggles label="Format" value={format} options={FORMAT_OPTIONS} choose={setFormat} />
          </div>
          {generated && <Files key={format} format={format} generated={generated} />}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** The skeleton is a download of its own, so that unpacking new tests never replaces a finished adapter. */
function Files({ format, generated: result }: { format: FormatName; generated: Generated }): ReactNode {
  const { model, suite } = result;
  const files = useExportedFiles(format, result);
  if (!files) return null;

  const { command } = FORMATS[format];
  const skeleton = files.find((file) => file.isSkeleton);
  const generated = files.filter((file) => !file.isSkeleton);
  const untested = suite.goals.filter(({ status }) => status === 'undecided').length;
  const abstract = format === 'json' ? 0 : suite.tests.filter((test) => test.abstract).length;
  function downloadTests(): void {
    if (generated.length === 1) return download(generated[0].path, generated[0].text);
    const archive = zipSync(Object.fromEntries(generated.map(({ path, text }) => [path, strToU8(text)])));
    download(`${model.name}-${format}.zip`, archive);
  }

  return (
    <>
      <Tabs.Root className="pane" defaultValue="0">
        <Tabs.List className="tabs bar" aria-label="Files">
          {files.map(({ path }, i) => (
            <Tabs.Trigger key={path} value={String(i)}>
              {path}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {files.map(({ path, text }, i) => (
          <Tabs.Content key={path} className="scroll" value={String(i)}>
            <pre>{shortened(text)}</pre>
          </Tabs.Content>
        ))}
      </Tabs.Root>
      <footer className="inline">
        <p>
          {untested > 0 && <b>{countOf(untested, 'goal is', 'goals are')} undecided and without a test. </b>}
          {abstract > 0 && (
            <b>{countOf(abstract, 'test is', 'tests are')} abstract and left out: see the problems. </b>
          )}
          {skeleton && (
            <>
              Put the files in one folder, and bind <code>{skeleton.path}</code> to your system. You need the
              skeleton only once.{' '}
            </>
          )}
          {command && (
            <>
              Run the tests with <code>{command}</code>.
            </>
          )}
        </p>
        {skeleton && (
          <button onClick={() => download(skeleton.path, skeleton.text)}>
            Download the adapter skeleton
          </button>
        )}
        <button className="primary" onClick={downloadTests}>
          Download the tests
        </button>
      </footer>
    </>
  );
}
