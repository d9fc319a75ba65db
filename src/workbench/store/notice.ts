import { create } from 'zustand';

/** One message at a time, for what has no better place to be said. */
export const useNotice = create<{ text?: string }>(() => ({}));

export function notify(text: string | undefined): void {
  useNotice.setState({ text });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
