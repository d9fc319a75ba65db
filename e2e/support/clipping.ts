/**
 * Runs in the page. Lists the controls that are cut off by a box that does not scroll, that are covered
 * by another control, or that are too narrow for their words, and the rows of tabs that need scrolling.
 */
export function findMisfits(): string[] {
  const SLACK = 1.5;
  const CONTROLS = 'button, a, select, input, textarea, summary, [role=tablist], .bar > *, footer > *';
  const AXES = [
    { overflow: 'overflowX', start: 'left', end: 'right' },
    { overflow: 'overflowY', start: 'top', end: 'bottom' },
  ] as const;

  function isCutOff(control: Element, { overflow, start, end }: (typeof AXES)[number]): boolean {
    const own = control.getBoundingClientRect();
    for (let box = control.parentElement; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      const frame = box.getBoundingClientRect();
      const isOutside = own[start] < frame[start] - SLACK || own[end] > frame[end] + SLACK;
      // Only lists and pictures are meant to scroll. A form or a whole panel is not, sideways.
      if (box.matches('.scroll, .summary, .gallery, .inspector > footer') && style[overflow] === 'auto') {
        return isOutside && overflow === 'overflowX' && box.matches('.inspector > .scroll, .moves');
      }
      if (box.matches('.gallery') && overflow === 'overflowY') return false;
      if (isOutside && (style[overflow] !== 'visible' || box.matches('.pane, .bar, body'))) return true;
      if (style.position === 'fixed') {
        return own[start] < 0 || own[end] > document.body.getBoundingClientRect()[end];
      }
    }
    return false;
  }

  const pen = document.createElement('canvas').getContext('2d')!;
  function isTooNarrow(control: Element): boolean {
    if (!(control instanceof HTMLSelectElement)) {
      return (
        control.matches('button, a, [role=tablist]') && control.scrollWidth > control.clientWidth + SLACK
      );
    }
    const ARROW_AND_PADDING = 22;
    pen.font = getComputedStyle(control).font;
    const words = pen.measureText(control.selectedOptions[0]?.text ?? '').width;
    return words + ARROW_AND_PADDING > control.clientWidth + SLACK && !control.title;
  }

  function overlapsNext(control: Element): boolean {
    const next = control.nextElementSibling;
    if (!next?.matches(CONTROLS) || !next.checkVisibility()) return false;
    const [a, b] = [control, next].map((each) => each.getBoundingClientRect());
    return AXES.every(({ start, end }) => Math.min(a[end], b[end]) - Math.max(a[start], b[start]) > SLACK);
  }

  const scope = document.querySelector('[role=dialog]') ?? document.body;
  return [...scope.querySelectorAll(CONTROLS)]
    .filter(
      (control) => control.checkVisibility() && !control.closest('.monaco-editor, .react-flow__viewport'),
    )
    .flatMap((control) => {
      const name = control.ariaLabel ?? control.textContent;
      return [
        ...(AXES.some((axis) => isCutOff(control, axis)) ? [`cut off: ${name}`] : []),
        ...(isTooNarrow(control) ? [`too narrow: ${name}`] : []),
        ...(overlapsNext(control) ? [`overlaps: ${name}`] : []),
      ];
    });
}
