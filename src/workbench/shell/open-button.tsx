import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { IMPORTED_EXTENSIONS } from '../../formats/importers.ts';
import { QDIMACS_EXTENSIONS } from '../../formats/qdimacs/name.ts';
import { openFiles } from '../store/open-files.ts';
import { FileButton } from './controls.tsx';

const ID = 'open-files';

export function pickFiles(): void {
  document.getElementById(ID)!.click();
}

export function OpenButton({ className }: { className?: string }): ReactNode {
  return (
    <FileButton
      id={ID}
      className={className}
      title="Open a .tell file, or another tool’s model: GraphWalker, SMV, XMILE, DOT and more. Pick all the files of a model together."
      accept={[
        '.tell',
        '.zip',
        '.txt',
        '.smv',
        '.nusmv',
        ...IMPORTED_EXTENSIONS,
        ...QDIMACS_EXTENSIONS,
      ].join()}
      multiple
      open={openFiles}
    >
      <FolderOpen size={15} aria-hidden />
      <span>Open</span>
    </FileButton>
  );
}
