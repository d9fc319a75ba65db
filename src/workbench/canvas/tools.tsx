import { Panel } from '@xyflow/react';
import { ImageDown, type LucideIcon, Maximize, Plus, Wand2, ZoomIn, ZoomOut } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { isDrawnAsGates } from '../diagram/logic-diagram.ts';
import type { Command } from '../shell/command.ts';
import { IconButton, Menu } from '../shell/controls.tsx';
import { useDocument } from '../store/document.ts';
import { showDiagram } from '../store/selection.ts';
import { COMMANDS } from './canvas-commands.ts';
import type { FlowProps } from './flow.tsx';

const WORDS = {
  machine: {
    node: 'state',
    next: 'Then drag from the rim of one state to another to add a transition.',
    hint: 'Drag from the rim of a state to another, or back to itself, to add a transition.',
  },
  gates: {
    node: 'cause, an effect or a gate',
    next: 'Then drag from the rim of one to another to connect them, or between two causes to constrain them.',
    hint: 'Drag from the rim of a cause to a gate or an effect, or to another cause.',
  },
  overview: {
    node: 'quantity',
    next: 'Then drag from the rim of a cause to its effect, and say how they are related.',
    hint: 'Drag from the rim of a cause to its effect to relate them.',
  },
};

interface ButtonProps extends Omit<ComponentProps<'button'>, 'command'> {
  command: Command;
  icon: LucideIcon;
  label?: string;
}

export function CommandButton({ command, label = command.label, ...rest }: ButtonProps): ReactNode {
  return <IconButton {...rest} label={label} title={`${label} (${command.keys})`} onClick={command.run} />;
}

export function Tools({ tab, diagram, note, isEmpty }: FlowProps & { isEmpty: boolean }): ReactNode {
  const canBeBoolean = useDocument(({ shown }) => isEmpty && isDrawnAsGates(shown));
  const words = WORDS[typeof tab === 'string' ? tab : 'machine'];
  const hint = tab !== undefined && !isEmpty && diagram.edges.length === 0 ? words.hint : note;
  const formats = [
    { ...COMMANDS.saveSvg, label: 'Save as SVG' },
    { ...COMMANDS.savePng, label: 'Save as PNG' },
  ];
  return (
    <>
      <Panel position="top-right" className="tools">
        {tab !== undefined && (
          <CommandButton command={COMMANDS.add} label={`Add a ${words.node}`} icon={Plus} />
        )}
        <CommandButton command={COMMANDS.layOut} icon={Wand2} disabled={isEmpty} />
        <CommandButton command={COMMANDS.zoomOut} icon={ZoomOut} />
        <CommandButton command={COMMANDS.zoomIn} icon={ZoomIn} />
        <CommandButton command={COMMANDS.fit} icon={Maximize} />
        <Menu items={formats}>
          <IconButton label="Save as a picture" icon={ImageDown} disabled={isEmpty} />
        </Menu>
      </Panel>
      {isEmpty && tab !== undefined && (
        <div className="invitation">
          <h2>Double-click to draw a {words.node}</h2>
          <p>{words.next}</p>
          {typeof tab === 'number' && (
            <button onClick={() => showDiagram('overview')}>Draw causes and effects instead</button>
          )}
          {tab !== 'gates' && canBeBoolean && (
            <button onClick={() => showDiagram('gates')}>Draw a Boolean graph instead</button>
          )}
        </div>
      )}
      {hint && (
        <Panel position="bottom-center" className="hint">
          {hint}
        </Panel>
      )}
    </>
  );
}
