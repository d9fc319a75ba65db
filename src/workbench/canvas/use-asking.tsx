import { useReactFlow } from '@xyflow/react';
import { type ReactNode, useState } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import type { DrawnNode } from '../diagram/routing.ts';
import { usePlayback } from '../store/playback.ts';
import { drawTransition } from './commands.ts';
import type { FlowProps } from './flow.tsx';
import type { OpenCanvas } from './open-canvas.ts';
import { type MenuItem, PointMenu, type Question } from './point-menu.tsx';
import { relationsBetween } from './relation-items.ts';
import { rolesFor } from './role-items.ts';

type Asking = Pick<OpenCanvas, 'ask' | 'connect' | 'activate'> & { menu: ReactNode };

/** The things done on a canvas that may have to ask what is meant, and the menu in which they do. */
export function useAsking({ tab, diagram, positions, editor }: FlowProps, focus: () => void): Asking {
  const flow = useReactFlow();
  const [question, setQuestion] = useState<Question>();

  function ask(label: string, items: MenuItem[], at: Point): void {
    if (items.length === 0) return;
    // The menu would take the click that ends a drag for one outside it.
    setTimeout(() => setQuestion({ label, items, at: flow.flowToScreenPosition(at) }));
  }

  function connect(source: string, target: string): void {
    if (typeof tab === 'number') return drawTransition(tab, source, target);
    const at = positions.get(target)!;
    if (editor) {
      const items = editor.connections(source, target);
      return items.length === 1 ? items[0].run() : ask('Which connection?', items, at);
    }
    const [cause, effect] = [source, target].map((id) =>
      diagram.nodes.find((node) => node.id === id)!.path.join('.'),
    );
    ask('Which relation?', relationsBetween(cause, effect), at);
  }

  function activate(node: DrawnNode): void {
    const { selection, id } = node;
    // While faults are in view, what matters of a variable is whether a test can set it or see it.
    if (usePlayback.getState().tab !== 'faults' || selection?.kind !== 'variable') return editor?.click(id);
    ask('Which role?', rolesFor(selection.index), node);
  }

  /** The canvas gets the focus back, unless the choice has given it to a field. */
  function close(): void {
    if (document.activeElement?.closest('[role="menu"]')) focus();
    setQuestion(undefined);
  }

  return { ask, connect, activate, menu: question && <PointMenu {...question} close={close} /> };
}
