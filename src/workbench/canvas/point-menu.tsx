import type { ComponentProps, ReactNode } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import { Menu } from '../shell/controls.tsx';

export type MenuItem = ComponentProps<typeof Menu>['items'][number];

export interface Question {
  label: string;
  items: MenuItem[];
  /** On the screen. */
  at: Point;
}

/** A menu that is open at a point of the canvas. */
export function PointMenu({ label, items, at, close }: Question & { close: () => void }): ReactNode {
  return (
    <Menu items={items} question={label} close={close}>
      <button
        className="anchor"
        tabIndex={-1}
        aria-label={label}
        style={{ position: 'fixed', left: at.x, top: at.y }}
      />
    </Menu>
  );
}
