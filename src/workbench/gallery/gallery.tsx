import { Plus, Search } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import './gallery.css';
import { isSmv } from '../../formats/importers.ts';
import { analyse } from '../../language/analyse.ts';
import { type Bundle, readerOf } from '../../language/bundle.ts';
import { Picture } from '../diagram/picture.tsx';
import { draw } from '../diagram/routing.ts';
import { usePositions } from '../diagram/use-positions.ts';
import { firstTab, type View, viewOf } from '../diagram/view.ts';
import { ModelList } from '../library/model-list.tsx';
import { Commands } from '../palette/commands.tsx';
import { GENERAL_COMMANDS, SHOW_PALETTE } from '../palette/general-commands.ts';
import { titleOf } from '../shell/command.ts';
import { IconButton } from '../shell/controls.tsx';
import { OpenButton } from '../shell/open-button.tsx';
import { ThemeMenu } from '../shell/theme-menu.tsx';
import { EXAMPLES } from './examples.ts';

const COMMANDS = [GENERAL_COMMANDS];

export function Gallery(): ReactNode {
  return (
    <main className="gallery">
      <title>Telltale</title>
      <Commands groups={COMMANDS} />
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
          <IconButton
            label={SHOW_PALETTE.label}
            title={titleOf(SHOW_PALETTE)}
            icon={Search}
            onClick={SHOW_PALETTE.run}
          />
          <ThemeMenu />
        </div>
        <p>
          Or drop a file here, or paste a share link, a Mermaid or PlantUML state diagram, or a transition
          table from a spreadsheet.
        </p>
      </header>
      <ModelList />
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
