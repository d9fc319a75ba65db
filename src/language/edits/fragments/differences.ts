import type { Analysis } from '../../analyse.ts';
import type { Scope } from '../../checker/scope.ts';
import type { Declaration, Name } from '../../syntax/tree.ts';
import { tokenIndexAt } from '../text.ts';
import { type Fragment, namesakeIn } from './fragment.ts';
import { type Piece, Pieces } from './pieces.ts';

// A constant, a define or a type is no more than what it stands for, so a namesake that stands for something else will not do.

function isAbbreviation(declaration: Declaration | undefined): boolean {
  return declaration?.kind === 'definition' || declaration?.kind === 'type';
}

/** From its name on, without spaces and comments. */
function wordingOf(pieces: Pieces, { node, declaration }: Piece): string {
  const file = pieces.fileOf(declaration);
  return file.tokens
    .slice(tokenIndexAt(file, node.span.start), tokenIndexAt(file, declaration.span.end))
    .flatMap(({ kind, text }) => (kind === 'comment' ? [] : text))
    .join(' ');
}

/** Tells, for the names that a fragment and a model both declare, which cannot be shared. */
export class Differences {
  /** Those that are worded differently. */
  readonly outright: Name[];
  private readonly abbreviations: Map<Name, Piece>;

  constructor(model: Analysis, scope: Scope, fragment: Fragment, clashes: readonly Name[]) {
    const [pasted, present] = [new Pieces(fragment.analysis), new Pieces(model, scope)];
    const pieces = new Map(
      clashes.flatMap((name) => (pasted.named.has(name) ? [[name, pasted.named.get(name)!]] : [])),
    );
    this.abbreviations = new Map([...pieces].filter(([, { declaration }]) => isAbbreviation(declaration)));
    this.outright = [...pieces].flatMap(([name, piece]) => {
      const namesake = present.named.get(namesakeIn(scope, piece.declaration, name)!.name);
      if (!isAbbreviation(piece.declaration) && !isAbbreviation(namesake?.declaration)) return [];
      return namesake && wordingOf(present, namesake) === wordingOf(pasted, piece) ? [] : name;
    });
  }

  /** With those that are worded alike, but mention one that is not shared. */
  following(apart: readonly Name[]): Name[] {
    const all = new Set([...this.outright, ...apart]);
    for (const name of all) {
      for (const [user, { uses }] of this.abbreviations) if (uses.includes(name)) all.add(user);
    }
    return [...all];
  }
}
