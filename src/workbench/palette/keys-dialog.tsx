import type { ReactNode } from 'react';
import './palette.css';
import { type CommandGroup, shownKeys } from '../shell/command.ts';
import { Modal } from '../shell/modal.tsx';
import { closeDialog } from '../store/dialog.ts';

export default function KeysDialog({ groups }: { groups: readonly CommandGroup[] }): ReactNode {
  return (
    <Modal title="Shortcuts" className="keys" close={closeDialog}>
      <div className="scroll" role="region" aria-label="Keys" tabIndex={0}>
        <div className="columns">
          {groups.map((group) => (
            <Keys key={group.heading} group={group} />
          ))}
        </div>
      </div>
    </Modal>
  );
}

function Keys({ group: { heading, commands, gestures = [] } }: { group: CommandGroup }): ReactNode {
  const rows = [...commands, ...gestures].filter(({ keys }) => keys);
  if (rows.length === 0) return null;
  return (
    <section>
      <h3>{heading}</h3>
      <dl>
        {rows.map(({ label, keys }) => (
          <div key={label + keys} className="inline">
            <dt>{label}</dt>
            <dd>
              <kbd>{shownKeys(keys!)}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
