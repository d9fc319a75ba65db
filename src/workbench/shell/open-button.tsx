import { FolderOpen } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { IMPORTED_EXTENSIONS } from '../../formats/importers.ts';
import { openFiles } from '../store/navigation.ts';

export function OpenButton({ className }: { className?: string }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        className={className}
        title="Open a .tell, SMV or XMILE file. Pick the files that a model imports along with it."
        onClick={() => picker.current!.click()}
      >
        <FolderOpen size={15} aria-hidden />
        Open
      </button>
      <input
        ref={picker}
        type="file"
        accept={['.tell', '.txt', '.smv', ...IMPORTED_EXTENSIONS].join()}
        multiple
        hidden
        onChange={({ target }) => {
          void openFiles([...target.files!]);
          target.value = '';
        }}
      />
    </>
  );
}
