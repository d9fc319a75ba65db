import { Plus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { isSmv } from '../../formats/importers.ts';
import { analyse, modelName } from '../../language/analyse.ts';
import { type Bundle, readerOf } from '../../language/bundle.ts';
import { Picture } from '../diagram/picture.tsx';
import { draw } from '../diagram/routing.ts';
import { usePositions } from '../diagram/use-positions.ts';
import { firstTab, type View, viewOf } from '../diagram/view.ts';
import { OpenButton } from '../shell/open-button.tsx';
import { addressOf } from '../store/autosave.ts';
import { type StoredModel, storedModels } from '../store/storage.ts';
import { EXAMPLES } from './examples.ts';
import './gallery.css';

export function Gallery(): ReactNode {
  const [stored, setStored] = useState<StoredModel[]>([]);
  // A browser that stores nothing has nothing to list, and says so at the first change to a model.
  useEffect(() => void storedModels().then(setStored, () => {}), []);
  return (
    <main className="gallery">
      <title>Telltale</title>
      <header>
        <h1 className="inline">
          <img src="icon.svg" alt="" width={32} height={32} />
          Telltale
        </h1>
        <p>
          Draw how your system behaves, step through it, and export tests that run. Nothing leaves this
          browser.
        </p>
        <div className="inline">
          <a className="button primary" href="#new">
            <Plus size={15} aria-hidden />
            New model
          </a>
          <OpenButton />
        </div>
        <p>
          Or drop a file here, or paste a Mermaid or PlantUML state diagram, or a transition table from a
          spreadsheet.
        </p>
      </header>
      {stored.length > 0 && (
        <section aria-label="Your models">
          <h2>Your models</h2>
          <div className="cards">
            {stored.map((model) => (
              <a key={model.id} className="card" href={addressOf(model)}>
                <h3>{modelName(model.path)}</h3>
                <p>
                  {new Date(model.savedAt).toLocaleString(undefined, {
                    dateStyle: 'medium',
                    timeStyle: 'short',
                  })}
                </p>
              </a>
            ))}
          </div>
        </section>
      )}
      <section aria-label="Examples">
        <h2>Examples</h2>
        <div className="cards">
          {EXAMPLES.map((example) => (
            <a key={example.name} className="card" href={`#example=${example.name}`}>
              <Thumbnail bundle={example} />
              <h3>{example.title}</h3>
              <p>{example.summary}</p>
            </a>
          ))}
        </div>
      </section>
    </main>
  );
}

async function firstViewOf(bundle: Bundle): Promise<View> {
  if (isSmv(bundle.path)) return (await import('../smv/thumbnail.ts')).firstViewOfSmv(bundle);
  const analysis = analyse(bundle, readerOf(bundle));
  return viewOf(analysis, firstTab(analysis))!;
}

function Thumbnail({ bundle }: { bundle: Bundle }): ReactNode {
  const [view, setView] = useState<View>();
  useEffect(() => void firstViewOf(bundle).then(setView), [bundle]);
  return (
    <div className="thumbnail" aria-hidden>
      {view && <PlacedPicture view={view} />}
    </div>
  );
}

function PlacedPicture({ view: { diagram, stored } }: { view: View }): ReactNode {
  const positions = usePositions(diagram, stored);
  return positions && <Picture drawing={draw(diagram, positions)} />;
}
