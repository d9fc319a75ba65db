import { Command as Menu } from 'cmdk';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { modelName } from '../../language/analyse.ts';
import { EXAMPLES } from '../gallery/examples.ts';
import { refreshLibrary, useLibrary } from '../library/actions.ts';
import { describeTime } from '../library/describe.ts';
import { type Command, type CommandGroup, isAvailable, shownKeys } from '../shell/command.ts';
import { Modal } from '../shell/modal.tsx';
import { addressOf } from '../store/autosave.ts';
import { closeDialog } from '../store/dialog.ts';
import { goTo, SHOW_PALETTE } from './general-commands.ts';
import { search } from './search.ts';
import './palette.css';

const EXAMPLE_COMMANDS: CommandGroup = {
  heading: 'Examples',
  commands: EXAMPLES.map(({ name, title }) => ({ label: title, run: () => goTo(`#example=${name}`) })),
};

function useModelCommands(): CommandGroup {
  const { models } = useLibrary();
  useEffect(() => void refreshLibrary(), []);
  return {
    heading: 'Your models',
    commands: models.map((model) => ({
      label: modelName(model.path),
      detail: describeTime(model.savedAt),
      isAvailable: () => !model.deletedAt,
      run: () => goTo(addressOf(model)),
    })),
  };
}

export default function Palette({ groups }: { groups: readonly CommandGroup[] }): ReactNode {
  const [query, setQuery] = useState('');
  const field = useRef<HTMLInputElement>(null);
  const offered = [...groups, useModelCommands(), EXAMPLE_COMMANDS].map(({ heading, commands }) => ({
    heading,
    commands: commands.filter((command) => command !== SHOW_PALETTE && isAvailable(command)),
  }));
  const found = search(offered, query);
  return (
    <Modal
      title={SHOW_PALETTE.label}
      className="palette"
      close={closeDialog}
      onOpenAutoFocus={(event) => {
        event.preventDefault();
        field.current!.focus();
      }}
    >
      <Menu label="Command" shouldFilter={false} vimBindings={false} loop>
        <Menu.Input
          ref={field}
          value={query}
          onValueChange={setQuery}
          placeholder="A command, a name or a model"
        />
        <Menu.List label="Commands" hidden={found.length === 0}>
          {found.map(({ heading, commands }) => (
            <Menu.Group key={heading} heading={heading}>
              {commands.map((command, i) => {
                const value = [heading, command.label, i].join();
                return <Item key={value} value={value} command={command} />;
              })}
            </Menu.Group>
          ))}
        </Menu.List>
        {found.length === 0 && <p role="status">Nothing has such a name.</p>}
      </Menu>
    </Modal>
  );
}

/** A command may move the focus, so it waits until the dialog has given that back. */
function runAfterClosing(command: Command): void {
  closeDialog();
  requestAnimationFrame(() => setTimeout(command.run));
}

function Item({ value, command }: { value: string; command: Command }): ReactNode {
  const { label, detail, keys } = command;
  return (
    <Menu.Item className="inline" value={value} onSelect={() => runAfterClosing(command)}>
      <span>{label}</span>
      {detail && <small>{detail}</small>}
      {keys && <kbd>{shownKeys(keys)}</kbd>}
    </Menu.Item>
  );
}
