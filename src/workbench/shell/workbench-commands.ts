import { CANVAS_COMMANDS, CANVAS_GESTURES } from '../canvas/canvas-commands.ts';
import { ADD } from '../inspector/additions.ts';
import { GENERAL_COMMANDS } from '../palette/general-commands.ts';
import type { Command, CommandGroup } from './command.ts';
import { JOB_COMMANDS, TAB_COMMANDS } from './job-commands.ts';
import { MODEL_COMMANDS } from './model-commands.ts';
import { focusPane } from './panes.ts';

const TEXT_KEYS = [
  { label: 'Complete', keys: 'Ctrl+Space' },
  { label: 'Go to the definition', keys: 'F12' },
  { label: 'Rename', keys: 'F2' },
  { label: 'Find', keys: 'Ctrl+F' },
];

export function workbenchCommands(toggleText: Command): CommandGroup[] {
  const views: Command[] = [
    toggleText,
    { label: 'Go to the next pane', keys: 'F6', run: () => focusPane(1) },
    { label: 'Go to the previous pane', keys: 'Shift+F6', run: () => focusPane(-1) },
    ...TAB_COMMANDS,
  ];
  return [
    { heading: 'Solve', commands: JOB_COMMANDS },
    { heading: 'Model', commands: MODEL_COMMANDS },
    { heading: 'Add', commands: Object.values(ADD) },
    { heading: 'View', commands: views },
    GENERAL_COMMANDS,
    { heading: 'Canvas', commands: CANVAS_COMMANDS, gestures: CANVAS_GESTURES, isLocal: true },
    { heading: 'Text', commands: [], gestures: TEXT_KEYS },
  ];
}
