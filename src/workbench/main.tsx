import './styles/base.css';
import './styles/layout.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { followAddress, openFiles } from './store/navigation.ts';
import { openPasted } from './store/paste.ts';

addEventListener('hashchange', (event) => void followAddress(event));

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

// It must see the text before the editor takes it.
addEventListener('paste', openPasted, { capture: true });

void followAddress();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
