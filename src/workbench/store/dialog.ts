import { create } from 'zustand';

export type DialogName = 'export' | 'share' | 'versions' | 'palette' | 'keys';

/** The dialogs that a command can open. One is open at a time. */
export const useDialog = create<{ open?: DialogName }>(() => ({}));

export function showDialog(open: DialogName | undefined): void {
  useDialog.setState({ open });
}

export function closeDialog(): void {
  showDialog(undefined);
}
