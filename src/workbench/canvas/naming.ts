import { flushSync } from 'react-dom';
import { select, type Selection, useSelection } from '../store/selection.ts';
import { openCanvas } from './open-canvas.ts';

// A state is named on the canvas, and anything else in its form.

export const lastInput = { isKey: false };

function nameField(): HTMLElement | null {
  return document.querySelector('.inspector input:is([aria-label=Name], [aria-label=Label])');
}

export function startRenaming(selection: Selection): void {
  flushSync(() => select(selection, true));
  if (['variable', 'event', 'operation', 'transition'].includes(selection.kind)) nameField()?.focus();
}

/** Whoever came to the field by the canvas's keys wants to go on there. */
export function returnAfterNaming({ key, target }: KeyboardEvent): void {
  const isDone = key === 'Enter' || key === 'Escape';
  if (!isDone || !lastInput.isKey || !useSelection.getState().isNaming || target !== nameField()) return;
  if (nameField()!.ariaInvalid === 'true') return;
  useSelection.setState({ isNaming: false });
  openCanvas.current?.focus();
}
