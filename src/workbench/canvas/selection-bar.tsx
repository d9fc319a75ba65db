import { Panel } from '@xyflow/react';
import { Copy, CopyPlus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { CLIPBOARD, COMMANDS } from './canvas-commands.ts';
import { CommandButton } from './tools.tsx';

/** Several things have no form in the inspector. */
export function SelectionBar({ count, isEditable }: { count: number; isEditable: boolean }): ReactNode {
  return (
    <Panel position="top-left" className="tools selection-bar" role="toolbar" aria-label="Selection">
      <span>{count} selected</span>
      {isEditable && (
        <>
          <CommandButton command={CLIPBOARD.copy} icon={Copy} />
          <CommandButton command={COMMANDS.duplicate} icon={CopyPlus} />
          <CommandButton command={COMMANDS.remove} icon={Trash2} />
        </>
      )}
    </Panel>
  );
}
