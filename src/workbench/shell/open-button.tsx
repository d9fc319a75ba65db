import { FolderOpen } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { openFiles } from '../store/navigation.ts';

export function OpenButton({ className }: { className?: string }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        className={className}
        title="Open a .tell file. Pick its imports along with it."
        onClick={() => picker.current!.click()}
      >
        <FolderOpen size={15} aria-hidden />
        Open
      </button>
      <input
        ref={picker}
        type="file"
        accept=".tell,.txt"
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
