/** Something that the user can ask for, by its keys or in the palette. */
export interface Command {
  label: string;
  /** As it is shown, such as `Ctrl+Shift+Z`. Ctrl stands for ⌘ too. */
  keys?: string;
  isAvailable?: () => boolean;
  run: () => void;
}

type Keystroke = Pick<
  KeyboardEvent,
  'key' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey' | 'preventDefault'
>;

function matches(keys: string, event: Keystroke): boolean {
  const modifiers = keys.split(/\+(?!$)/);
  const key = modifiers.pop()!;
  // Whether a sign such as ? needs Shift depends on the keyboard.
  const isSign = /^[^a-z]$/i.test(key);
  return (
    event.key.toLowerCase() === key.toLowerCase() &&
    modifiers.includes('Ctrl') === (event.ctrlKey || event.metaKey) &&
    modifiers.includes('Alt') === event.altKey &&
    (isSign || modifiers.includes('Shift') === event.shiftKey)
  );
}

export function isAvailable(command: Command): boolean {
  return command.isAvailable?.() ?? true;
}

/** Runs the first available command that has these keys, and tells whether there was one. */
export function runShortcut(commands: readonly Command[], event: Keystroke): boolean {
  const command = commands.find((each) => each.keys && matches(each.keys, event) && isAvailable(each));
  if (!command) return false;
  event.preventDefault();
  command.run();
  return true;
}
