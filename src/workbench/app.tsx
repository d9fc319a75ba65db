import { X } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Gallery } from './gallery/gallery.tsx';
import { Guard } from './shell/guard.tsx';
import { useFormula } from './store/formula.ts';
import { usePage } from './store/navigation.ts';
import { notify, useNotice } from './store/notice.ts';

const Workbench = lazy(() => import('./shell/workbench.tsx'));
const FormulaDialog = lazy(() => import('./formula/formula-dialog.tsx'));

export function App(): ReactNode {
  const { page } = usePage();
  const { text, offer } = useNotice();
  const formula = useFormula();
  return (
    <Guard>
      <Suspense>
        {page === 'gallery' && <Gallery />}
        {page === 'workbench' && <Workbench />}
      </Suspense>
      <Suspense>{formula.source && <FormulaDialog key={formula.opening} source={formula.source} />}</Suspense>
      {text && (
        <div className="notice inline" role="alert">
          {text}
          {offer && (
            <button
              onClick={() => {
                notify(undefined);
                offer.run();
              }}
            >
              {offer.label}
            </button>
          )}
          <button className="icon" aria-label="Dismiss" onClick={() => notify(undefined)}>
            <X size={16} aria-hidden />
          </button>
        </div>
      )}
    </Guard>
  );
}
