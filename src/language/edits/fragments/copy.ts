import type { Analysis } from '../../analyse.ts';
import type { Scope } from '../../checker/scope.ts';
import { INDENT } from '../../printer/print.ts';
import { writeName } from '../../syntax/lexer.ts';
import type { Name, Node, ParsedFile, Transition } from '../../syntax/tree.ts';
import { excerptOf, indented, withCommentsAbove } from '../excerpts.ts';
import { type Place, writeLayout } from '../positions.ts';
import { tagsOf } from '../state-lists.ts';
import { declaredStates, type MachineSyntax, withInnerStates } from '../state-tree.ts';
import { contains, removeStatement, type TextEdit } from '../text.ts';
import { type Arrow, removeSources } from '../transitions.ts';
import { keepOnly, Pieces } from './pieces.ts';

// A fragment is a model of its own: what was copied, its positions, and after a mark all that it mentions.

/** In a machine it holds to the closing brace, and elsewhere to the end. */
export const NEEDED_MARK = '// Used above. Pasting adds these only where they are missing.';

/**
 * Variables, calls and the like, with the relations among them and any others that are `written`.
 * Those that are `imported` count as mentioned, so a model that has them does not get them twice.
 */
export function copyDeclared(
  analysis: Analysis,
  names: readonly Name[],
  written: readonly Node[],
  places: readonly Place[],
  imported: readonly Name[] = [],
): string {
  const pieces = new Pieces(analysis);
  const [named, all] = [new Set(names), new Set([...names, ...imported])];
  const chosen = [
    ...names.map((name) => pieces.named.get(name)!),
    ...pieces.relationsOf(named),
    ...pieces.relations.filter(
      (each) => pieces.isAmong(each, all) && each.uses.some((name) => named.has(name)),
    ),
    ...pieces.relationsIn(written),
  ];
  const own = new Set(chosen.map(({ node }) => node));
  const others = pieces.relations.filter(({ node }) => !own.has(node));
  const uses = [...chosen.flatMap((piece) => piece.uses), ...imported];
  return fragmentOf(writeOnly(pieces, own), places, writeOnly(pieces, pieces.closureOf(uses, named, others)));
}

/** States with all that they hold and the arrows among them, and any further `arrows`. */
export function copyStates(
  analysis: Analysis,
  { syntax, scope }: { syntax: MachineSyntax; scope: Scope },
  states: readonly string[],
  arrows: readonly Arrow[],
  places: readonly Place[],
): string {
  const pieces = new Pieces(analysis, scope);
  const file = pieces.fileOf(syntax);
  const copied = withInnerStates(syntax, states);
  const isCopied = (transition: Transition, source: string): boolean =>
    (copied.has(source) && copied.has(transition.target.text)) ||
    arrows.some((arrow) => arrow.transition === transition && arrow.source === source);
  const sourcesOf = (transition: Transition): string[] =>
    transition.sources.map(({ text }) => text).filter((source) => isCopied(transition, source));
  const transitions = syntax.transitions.filter((each) => sourcesOf(each).length > 0);
  const ends = transitions.flatMap((each) => [...sourcesOf(each), each.target.text]);
  const needed = [...new Set(ends)].filter((state) => !copied.has(state)).map(writeName);
  const body = [
    ...statementsOf(file, syntax, copied, sourcesOf),
    ...(needed.length > 0 ? [NEEDED_MARK, `state ${needed.join(', ')}`] : []),
  ];
  const heading = `${syntax.isOrdered ? 'ordered ' : ''}machine ${writeName(syntax.name.text)}`;

  const actions = declaredStates(syntax).flatMap(({ name, list: { body: inner } }) =>
    inner && copied.has(name.text) ? [...inner.entry, ...inner.exit] : [],
  );
  // What is said of the whole machine need not hold of a part of it.
  const relations = pieces.relations.filter(({ uses }) => !uses.includes(syntax.name));
  const used = pieces.closureOf(
    pieces.usedIn([...transitions, ...actions]),
    new Set([syntax.name]),
    relations,
  );
  const machine = `${heading} {\n${INDENT}${indented(body.join('\n'), INDENT)}\n}`;
  return fragmentOf(machine, places, writeOnly(pieces, used));
}

/** In the order of the text, which gives the priorities. */
function statementsOf(
  file: ParsedFile,
  machine: MachineSyntax,
  copied: ReadonlySet<string>,
  sourcesOf: (transition: Transition) => string[],
): string[] {
  const narrowed = (transition: Transition): TextEdit[] => {
    const kept = sourcesOf(transition);
    if (kept.length === 0) return [removeStatement(file, withCommentsAbove(file, transition))];
    const others = transition.sources.map(({ text }) => text).filter((source) => !kept.includes(source));
    return removeSources(file, transition, new Set(others));
  };
  const outermost = declaredStates(machine).filter(
    ({ name, parent }) => copied.has(name.text) && (parent === undefined || !copied.has(parent)),
  );
  const carried = new Set<Transition>();
  const lists = [...new Set(outermost.map(({ list }) => list))].map((list): [Node, string] => {
    const names = list.names.map(({ text }) => text).filter((name) => copied.has(name));
    if (names.length < list.names.length) {
      const keywords = `${tagsOf(file, list)}${list.initial ? 'initial ' : ''}state`;
      return [list, `${keywords} ${names.map(writeName).join(', ')}`];
    }
    const inside = list.body ? machine.transitions.filter(({ span }) => contains(list.span, span.start)) : [];
    for (const transition of inside) carried.add(transition);
    return [list, excerptOf(file, withCommentsAbove(file, list), inside.flatMap(narrowed))];
  });
  const transitions = machine.transitions
    .filter((each) => !carried.has(each) && sourcesOf(each).length > 0)
    .map((each): [Node, string] => [each, excerptOf(file, withCommentsAbove(file, each), narrowed(each))]);
  return [...lists, ...transitions].sort(([a], [b]) => a.span.start - b.span.start).map(([, text]) => text);
}

function writeOnly(pieces: Pieces, kept: ReadonlySet<Node>): string {
  const excerpts = pieces.declarations.flatMap((declaration) => {
    const file = pieces.fileOf(declaration);
    const edits = keepOnly(file, declaration, (piece) => kept.has(piece));
    return edits ? excerptOf(file, withCommentsAbove(file, declaration), edits) : [];
  });
  return excerpts.join('\n');
}

function fragmentOf(own: string, places: readonly Place[], needed: string): string {
  const sections = [own, places.length > 0 && writeLayout(places), needed && `${NEEDED_MARK}\n\n${needed}`];
  return own && `${sections.filter(Boolean).join('\n\n')}\n`;
}
