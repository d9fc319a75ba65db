const FIRST_STOPS = [
  '.monaco-editor [role=textbox]',
  '[role=tab][aria-selected=true]',
  ':is(a, button, input, select, textarea):not(:disabled, [hidden])',
];

/** Moves the focus to the next or the previous part of the workbench that is in view. */
export function focusPane(direction: 1 | -1): void {
  const panes = [...document.querySelectorAll('[data-pane]')].filter((pane) => pane.clientWidth > 0);
  const current = panes.findIndex((pane) => pane.contains(document.activeElement));
  const from = current < 0 && direction < 0 ? 0 : current;
  const pane = panes.at((from + direction) % panes.length)!;
  FIRST_STOPS.map((stop) => pane.querySelector<HTMLElement>(stop))
    .find(Boolean)
    ?.focus();
}
