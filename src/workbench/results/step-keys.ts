import type { KeyboardEvent } from 'react';

const PAGE = 10;

/** A key handler that moves through a list, of which `current` is chosen, along its direction. */
export function stepKeys(
  direction: 'down' | 'right',
  { count, current, choose }: { count: number; current: number; choose: (index: number) => void },
): (event: KeyboardEvent) => void {
  const steps: Record<string, number | undefined> = {
    ...(direction === 'down' ? { ArrowDown: 1, ArrowUp: -1 } : { ArrowRight: 1, ArrowLeft: -1 }),
    PageDown: PAGE,
    PageUp: -PAGE,
    End: count,
    Home: -count,
  };
  return (event) => {
    const step = steps[event.key];
    if (step === undefined || count === 0 || event.altKey) return;
    event.preventDefault();
    choose(Math.max(0, Math.min(count - 1, current + step)));
  };
}
