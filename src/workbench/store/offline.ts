/// <reference types="vite-plugin-pwa/vanillajs" />
import { registerSW } from 'virtual:pwa-register';
import { notify } from './notice.ts';

/** Keeps the workbench's files for use without a network. A later release waits until it is asked for, or all tabs close. */
export function keepForOffline(): void {
  const update = registerSW({
    onNeedRefresh: () =>
      notify('A new release of Telltale is ready.', { label: 'Reload', run: () => void update() }),
  });
}
