/** Something that the user can ask for, by its keys or in the palette. */
export interface Command {
  label: string;
  /** Tells it from others with the same label. */
  detail?: string;
  /** As it is shown, such as `Ctrl+Shift+Z or Ctrl+Y`. On a Mac, Ctrl stands for ⌘. */
  keys?: string;
  isAvailable?: () => boolean;
  /** Whether its keys mean something else where the focus is. */
  yieldsKeys?: () => boolean;
  run: () => void;
}

export interface CommandGroup {
  heading: string;
  commands: readonly Command[];
  /** Its keys are handled by the part of the page that has the focus. */
  isLocal?: boolean;
  /** Keys that are only listed. */
  gestures?: readonly Pick<Command, 'label' | 'keys'>[];
}

const IS_MAC = navigator.userAgent.includes('Mac OS');

export function shownKeys(keys: string): string {
  return IS_MAC ? keys.replaceAll('Ctrl+', '⌘') : keys;
}

export function titleOf({ label, keys }: Command): string {
  return keys ? `${label} (${shownKeys(keys)})` : label;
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
    modifiers.includes('Ctrl') === (IS_MAC ? event.metaKey : event.ctrlKey) &&
    modifiers.includes('Alt') === event.altKey &&
    (isSign || modifiers.includes('Shift') === event.shiftKey)
  );
}

export function isAvailable(command: Command): boolean {
  return command.isAvailable?.() ?? true;
}

/** Runs the first available command that has these keys, and tells whether there was one. */
export function runShortcut(commands: readonly Command[], event: Keystroke): boolean {
  const command = commands.find(
    (each) =>
      each.keys?.split(' or ').some((keys) => matches(keys, event)) &&
      isAvailable(each) &&
      !each.yieldsKeys?.(),
  );
  if (!command) return false;
  event.preventDefault();
  command.run();
  return true;
}

export function isTyping(): boolean {
  return Boolean(document.activeElement?.closest('input, textarea, select, .monaco-editor'));
}
