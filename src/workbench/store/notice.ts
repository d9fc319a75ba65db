import { create } from 'zustand';
import { countOf } from '../../model/wording.ts';

const WARNINGS_SHOWN = 3;

/** A button beside a message. */
interface Offer {
  label: string;
  run: () => void;
}

/** One message at a time, for what has no better place to be said. */
export const useNotice = create<{ text?: string; offer?: Offer }>(() => ({}));

export function notify(text: string | undefined, offer?: Offer): void {
  useNotice.setState({ text, offer });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function summaryOf(messages: readonly string[], advice = ''): string {
  const hidden = messages.length - WARNINGS_SHOWN;
  const rest = hidden > 0 ? [`And ${countOf(hidden, 'more warning')}.${advice}`] : [];
  return [...messages.slice(0, WARNINGS_SHOWN), ...rest].join('\n');
}
