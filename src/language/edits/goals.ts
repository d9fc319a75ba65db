import { type DeclarationOf, joinPath, type Name, type ParsedFile } from '../syntax/tree.ts';
import { clausePlace, commaList, type EditableList } from './clauses.ts';

/** The faults that a goal injects. */
export function injectionsOf(file: ParsedFile, goal: DeclarationOf<'goal'>): EditableList<Name> {
  return commaList(
    file,
    goal.injecting.map(joinPath),
    (cursor) => cursor.path('the name of a fault'),
    clausePlace(file, 'injecting', goal.span.end),
  );
}
