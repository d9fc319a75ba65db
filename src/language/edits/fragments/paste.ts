import { isError } from '../../../model/diagnostic.ts';
import { type Analysis, analyse } from '../../analyse.ts';
import type { Scope } from '../../checker/scope.ts';
import { writeName } from '../../syntax/lexer.ts';
import type { Declaration, Name, Node, ParsedFile } from '../../syntax/tree.ts';
import { addDeclaration } from '../declarations.ts';
import { indented } from '../excerpts.ts';
import { type Place, positionsIn } from '../positions.ts';
import { constraintsOf } from '../relations.ts';
import { unmarkInitial } from '../state-lists.ts';
import { declarationOf, declaredStates, listsIn, type MachineSyntax } from '../state-tree.ts';
import { makeInitial } from '../states.ts';
import {
  applyEdits,
  type EditStep,
  indentAt,
  inSequence,
  insertInBlock,
  removeStatement,
  type TextEdit,
  tokenAfter,
} from '../text.ts';
import { INDENT } from '../../printer/print.ts';
import { Differences } from './differences.ts';
import { Fragment, namer, namesakeIn } from './fragment.ts';
import { keepOnly, namesIn, Pieces } from './pieces.ts';

/** The machine that pasted states join, and the group in it. */
export interface Destination {
  syntax: MachineSyntax;
  scope: Scope;
  group?: string;
}

export interface Pasting {
  /** Puts states into the destination. It must come first. */
  join?: EditStep;
  declare: EditStep[];
  /** As it was pasted, with its new names. */
  fragment: Fragment;
  places: Place[];
  /** What it mentions and the model lacked. */
  brought: string[];
  /** Those of them that have a new name, because the model means something else by theirs. */
  renamed: { from: string; to: string }[];
}

/**
 * What was copied gets a new name where its own is taken. What it only mentions is the model's own thing of that
 * name, unless there is none, it stands for something else, or that would be an error.
 */
export function planPaste(model: Analysis, fragment: Fragment, wanted?: Destination): Pasting {
  const destination = fragment.machine && wanted;
  const scope = destination?.scope ?? model.context.root;
  const clashes = clashesIn(fragment.needed, scope);
  const differences = new Differences(model, scope, fragment, clashes);
  const plan = (apart: readonly Name[]): Pasting => {
    const names = newNames(model, fragment, scope, differences.following(apart), destination);
    const pasting = pastingOf(fragment.renamed(names), scope, destination);
    const renamed = [...names].map(([{ text }, to]) => ({ from: text, to }));
    return { ...pasting, renamed: renamed.filter(({ to }) => pasting.brought.includes(to)) };
  };
  const errorsOf = ({ join, declare }: Pasting): number => {
    const { entry, read } = model;
    const text = applyEdits(entry.text, [inSequence(entry, join ? [join, ...declare] : declare)]);
    return analyse({ path: entry.path, text }, read).diagnostics.filter(isError).length;
  };

  const sharing = plan([]);
  let apart = clashes;
  const errors = apart.length > 0 ? errorsOf(sharing) : 0;
  if (errors <= model.diagnostics.filter(isError).length) return sharing;
  const fewest = errorsOf(plan(apart));
  if (fewest >= errors) return sharing;
  for (const name of apart) {
    const others = apart.filter((each) => each !== name);
    if (errorsOf(plan(others)) <= fewest) apart = others;
  }
  return plan(apart);
}

function clashesIn(declarations: readonly Declaration[], scope: Scope): Name[] {
  return declarations.flatMap((each) => namesIn(each).filter((name) => namesakeIn(scope, each, name)));
}

function newNames(
  model: Analysis,
  fragment: Fragment,
  scope: Scope,
  apart: readonly Name[],
  destination?: Destination,
): Map<Name, string> {
  const labels = constraintsOf(fragment.file)
    .flatMap(({ declaration, component }) => (component ? [] : (declaration.label ?? [])))
    .filter(({ text }) => scope.find('constraint', text));
  const own = destination ? clashesInMachine(fragment, destination.syntax) : clashesIn(fragment.own, scope);
  const fresh = namer(model, fragment.analysis);
  const names = new Map([...own, ...labels, ...apart].map((name) => [name, fresh(name)]));
  return destination ? names.set(fragment.machine!.name, destination.syntax.name.text) : names;
}

function clashesInMachine(fragment: Fragment, machine: MachineSyntax): Name[] {
  const labelsIn = ({ transitions }: MachineSyntax): Name[] =>
    transitions.flatMap(({ label }) => label ?? []);
  const states = new Set(declaredStates(machine).map(({ name }) => name.text));
  const labels = new Set(labelsIn(machine).map(({ text }) => text));
  return [
    ...fragment.statesIn(fragment.machine!).own.filter(({ text }) => states.has(text)),
    ...labelsIn(fragment.machine!).filter(({ text }) => labels.has(text)),
  ];
}

function pastingOf(fragment: Fragment, scope: Scope, destination?: Destination): Omit<Pasting, 'renamed'> {
  const { file, own, needed } = fragment;
  const missing = missingFrom(scope, fragment);
  const kinds = new Map<Declaration['kind'], string[]>();
  for (const declaration of destination ? needed : [...needed, ...own]) {
    const edits = needed.includes(declaration)
      ? keepOnly(file, declaration, (piece) => missing.has(piece))
      : startingSomewhere(file, declaration);
    if (!edits) continue;
    const kind = declaration.kind === 'when' ? 'constraint' : declaration.kind;
    kinds.set(kind, [...(kinds.get(kind) ?? []), textOf(fragment, declaration, edits)]);
  }
  const shared = new Set(needed.flatMap(namesIn).flatMap((name) => (missing.has(name) ? [] : name.text)));
  const positions = [...positionsIn(file).values()].filter(
    ({ path }) => destination || !shared.has(path[0].text),
  );
  return {
    join: destination && ((model) => joining(model, destination, fragment)),
    declare: [...kinds].map(([kind, texts]): EditStep => {
      return (model) => addDeclaration(model, kind, texts.join('\n'));
    }),
    fragment,
    places: positions.map(({ path, x, y }) => [path.map(({ text }) => text), { x, y }]),
    brought: needed.flatMap(namesIn).flatMap((name) => (missing.has(name) ? name.text : [])),
  };
}

function missingFrom(scope: Scope, { analysis, own, needed }: Fragment): Set<Node> {
  const pieces = new Pieces(analysis);
  // Where there is an error, the checker may not have seen all that is mentioned.
  const used = pieces.usedIn(analysis.model ? own : [...own, ...needed]);
  const given = new Set([...own.flatMap(namesIn), ...clashesIn(needed, scope)]);
  const relations = pieces.relations.filter(({ declaration }) => needed.includes(declaration));
  // A variable or a call that nothing leads to was selected, as an imported one can be.
  const reached = pieces.closureOf(used, new Set(own.flatMap(namesIn)), relations);
  const selected = needed
    .filter(({ kind }) => kind === 'variables' || kind === 'event' || kind === 'operation')
    .flatMap(namesIn)
    .filter((name) => pieces.named.has(name) && !reached.has(name));
  return pieces.closureOf([...used, ...selected], given, relations);
}

/** States that become a machine of their own may have left the initial one behind. */
function startingSomewhere(file: ParsedFile, declaration: Declaration): TextEdit[] {
  if (declaration.kind !== 'machine' || declaration.states.some(({ initial }) => initial)) return [];
  return declaration.states.length > 0
    ? makeInitial(file, declaration, declaration.states[0].names[0].text)
    : [];
}

/** With all comments since the declaration before it, and for the last also those after it. */
function textOf(fragment: Fragment, declaration: Declaration, edits: readonly TextEdit[]): string {
  const { file } = fragment;
  const index = file.declarations.indexOf(declaration);
  const endOf = (i: number): number => removeStatement(file, file.declarations[i]).end;
  const end = index === file.declarations.length - 1 ? file.text.length : endOf(index);
  return between(fragment, index === 0 ? 0 : endOf(index - 1), end, edits);
}

function between({ file, marks }: Fragment, start: number, end: number, edits: readonly TextEdit[]): string {
  const unmarking = marks
    .filter(({ span }) => start <= span.start && span.end <= end)
    .map(({ span }) => ({
      start: span.start,
      end: span.end + /^\s*/.exec(file.text.slice(span.end, end))![0].length,
      text: '',
    }));
  return applyEdits(file.text.slice(0, end), [...edits, ...unmarking])
    .slice(start)
    .trim();
}

function joining(model: ParsedFile, { syntax, group }: Destination, fragment: Fragment): TextEdit {
  const { file } = fragment;
  const machine = fragment.machine!;
  const hasStart = listsIn(syntax, group).some(({ initial }) => initial);
  const edits = hasStart ? machine.states.flatMap((list) => unmarkInitial(file, list)) : [];
  const opening = tokenAfter(file, machine.name);
  const end = fragment.markIn(machine)?.span.start ?? machine.span.end - 1;
  const indent = indentAt(file, tokenAfter(file, opening));
  const known = new Set(declaredStates(syntax).map(({ name }) => name.text));
  const missing = fragment.statesIn(machine).needed.filter(({ text }) => !known.has(text));
  const lines = [
    file.tokens
      .filter(({ kind, span }) => kind === 'comment' && span.end < machine.span.start)
      .map(({ text }) => text),
    missing.length > 0 ? `state ${missing.map(({ text }) => writeName(text)).join(', ')}` : [],
    between(fragment, opening.span.end, end, edits).replaceAll(`\n${indent}`, '\n'),
  ];
  const block = group === undefined ? syntax : declarationOf(syntax, group).list.body!;
  const edit = insertInBlock(model, block, [
    indented(lines.flat().join('\n'), indentAt(model, block) + INDENT),
  ]);
  return { ...edit, text: `\n${edit.text}` };
}
