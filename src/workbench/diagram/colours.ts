// Colours are attributes that name the theme's variables. On the canvas, style sheets override them.

export const INK = 'var(--ink)';
export const MUTED = 'var(--muted)';
export const LINE = 'var(--diagram-line)';
export const PAPER = 'var(--surface)';
export const GROUP = 'var(--diagram-group)';
export const PLATE = { line: 'var(--line)', wash: 'var(--diagram-plate)' };
export const WARNING = { line: 'var(--warning)', wash: 'var(--warning-wash)' };

export const FILLS = {
  state: 'var(--diagram-state)',
  machine: 'var(--diagram-state)',
  call: 'var(--diagram-call)',
  input: 'var(--diagram-input)',
  uncontrolled: WARNING.wash,
  output: 'var(--diagram-output)',
  hidden: 'var(--diagram-hidden)',
  gate: 'var(--diagram-state)',
  constraint: WARNING.wash,
};

/** Writes out the light theme's colours, so that a picture needs no style sheet and suits paper. */
export function fixColours(picture: Element): void {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.dataset.theme = 'light';
  const colours = new Map<string, string>();
  function colourOf(variable: string): string {
    if (!colours.has(variable)) {
      probe.style.color = variable;
      colours.set(variable, getComputedStyle(probe).color);
    }
    return colours.get(variable)!;
  }
  for (const paint of ['fill', 'stroke']) {
    for (const shape of picture.querySelectorAll(`[${paint}^='var(']`)) {
      shape.setAttribute(paint, colourOf(shape.getAttribute(paint)!));
    }
  }
  probe.remove();
}
