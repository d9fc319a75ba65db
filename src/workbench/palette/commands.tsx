import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { type CommandGroup, runShortcut } from '../shell/command.ts';
import { closeDialog, useDialog } from '../store/dialog.ts';

const Palette = lazy(() => import('./palette.tsx'));
const KeysDialog = lazy(() => import('./keys-dialog.tsx'));

interface CommandsProps {
  groups: readonly CommandGroup[];
  /** Commands for what the open model has. They have no keys. */
  places?: () => CommandGroup;
}

/** Gives a page its shortcuts, their list, and the palette. */
export function Commands({ groups, places }: CommandsProps): ReactNode {
  const { open } = useDialog();
  useEffect(() => {
    const everywhere = groups.flatMap(({ commands, isLocal }) => (isLocal ? [] : commands));
    const listening = new AbortController();
    // The text editor has meanings of its own for some of the keys, so it must not see them.
    addEventListener('keydown', (event) => runShortcut(everywhere, event) && event.stopPropagation(), {
      signal: listening.signal,
      capture: true,
    });
    return () => {
      listening.abort();
      closeDialog();
    };
  }, [groups]);
  return (
    <Suspense>
      {open === 'palette' && <Palette groups={places ? [...groups, places()] : groups} />}
      {open === 'keys' && <KeysDialog groups={groups} />}
    </Suspense>
  );
}
