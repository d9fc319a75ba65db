import type { ReactNode } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import { subjectsIn } from '../inspector/subjects.ts';
import { useDocument } from '../store/document.ts';
import { drawRelation } from './commands.ts';
import { PointMenu } from './point-menu.tsx';
import { relationChoices } from './relation-choices.ts';

/** A drag between two variables, by their names, that waits to be told what it means. */
export interface DraftRelation {
  cause: string;
  effect: string;
  /** On the screen. */
  at: Point;
}

export function RelationMenu({ draft, close }: { draft: DraftRelation; close: () => void }): ReactNode {
  const analysis = useDocument((state) => state.shown);
  const subjects = subjectsIn(analysis, analysis.context.root);
  const [cause, effect] = [draft.cause, draft.effect].map((name) =>
    subjects.find(({ label }) => label === name),
  );
  const choices = cause && effect ? relationChoices(cause, effect) : [];
  if (choices.length === 0) return null;
  const items = choices.map(({ make, ...words }) => ({ ...words, run: () => drawRelation(make) }));
  return <PointMenu label="Which relation?" items={items} at={draft.at} close={close} />;
}
