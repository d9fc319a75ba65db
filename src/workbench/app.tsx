import { X } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Gallery } from './gallery/gallery.tsx';
import { Guard } from './shell/guard.tsx';
import { usePage } from './store/navigation.ts';
import { notify, useNotice } from './store/notice.ts';

const Workbench = lazy(() => import('./shell/workbench.tsx'));

export function App(): ReactNode {
  const { page } = usePage();
  const { text } = useNotice();
  return (
    <Guard>
      <Suspense>
        {page === 'gallery' && <Gallery />}
        {page === 'workbench' && <Workbench />}
      </Suspense>
      {text && (
        <div className="notice inline" role="alert">
          {text}
          <button className="icon" aria-label="Dismiss" onClick={() => notify(undefined)}>
            <X size={16} aria-hidden />
          </button>
        </div>
      )}
    </Guard>
  );
}
