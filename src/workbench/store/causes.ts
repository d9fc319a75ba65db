import { create } from 'zustand';
import { useDocument } from './document.ts';
import { usePlayback } from './playback.ts';

/** The causes as the user has set them, by name. Without any, the graph shows the test in view. */
export const useCauses = create<{ byHand?: ReadonlyMap<string, boolean> }>(() => ({}));

export function forgetCausesSetByHand(): void {
  useCauses.setState({ byHand: undefined });
}

usePlayback.subscribe((now, before) => {
  if (now.source !== before.source || now.step !== before.step) forgetCausesSetByHand();
});

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) forgetCausesSetByHand();
});
