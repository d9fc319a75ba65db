import './styles/base.css';
import './styles/layout.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { openPastedLink } from './library/pasted-link.ts';
import { askBeforeUnload, catchUp, followAddress } from './store/navigation.ts';
import { keepForOffline } from './store/offline.ts';
import { openFiles } from './store/open-files.ts';
import { openPasted } from './store/paste.ts';

addEventListener('hashchange', (event) => void followAddress(event));
addEventListener('focus', () => void catchUp());
addEventListener('beforeunload', askBeforeUnload);

// Left to itself, the browser would leave the page for a file that is dropped on it.
addEventListener(
  'dragover',
  (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
);
addEventListener('drop', (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  void openFiles([...event.dataTransfer.files]);
});

// These must see the text before the editor takes it.
addEventListener('paste', openPastedLink, { capture: true });
addEventListener('paste', openPasted, { capture: true });

void followAddress();
keepForOffline();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
