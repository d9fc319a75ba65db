import { create } from 'zustand';
import { useDocument } from '../store/document.ts';

/** What the canvas shows of an SMV file. */
interface SmvView {
  tab: 'dependencies' | 'states';
  /** The beginning of the names in view. */
  scope: string;
  /** The variable whose states are drawn. */
  variable?: string;
}

const START: SmvView = { tab: 'dependencies', scope: '' };

export const useSmvView = create<SmvView>(() => START);

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) useSmvView.setState(START, true);
});
