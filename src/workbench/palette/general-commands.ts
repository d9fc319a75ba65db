import { type Command, type CommandGroup, isTyping } from '../shell/command.ts';
import { pickFiles } from '../shell/open-button.tsx';
import { THEMES } from '../shell/theme-menu.tsx';
import { showDialog, useDialog } from '../store/dialog.ts';
import { chooseTheme, type ThemeChoice } from '../store/theme.ts';

export const SHOW_PALETTE: Command = {
  label: 'Find a command',
  keys: 'Ctrl+K',
  run: () => showDialog(useDialog.getState().open === 'palette' ? undefined : 'palette'),
};

export function goTo(fragment: string): void {
  location.hash = fragment;
}

/** Those of the gallery and the workbench alike. */
export const GENERAL_COMMANDS: CommandGroup = {
  heading: 'General',
  commands: [
    SHOW_PALETTE,
    { label: 'Show the shortcuts', keys: '?', yieldsKeys: isTyping, run: () => showDialog('keys') },
    { label: 'New model', run: () => goTo('#new') },
    { label: 'Open a file', keys: 'Ctrl+O', run: pickFiles },
    ...Object.entries(THEMES).map(([choice, { label }]) => ({
      label: `Theme: ${label.toLowerCase()}`,
      run: () => chooseTheme(choice as ThemeChoice),
    })),
  ],
};
