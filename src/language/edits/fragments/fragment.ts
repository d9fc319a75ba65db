import { type Analysis, analyse } from '../../analyse.ts';
import type { Entity, Namespace, Scope } from '../../checker/scope.ts';
import { writeName } from '../../syntax/lexer.ts';
import { parse } from '../../syntax/parse.ts';
import type { Declaration, Name, Node, ParsedFile } from '../../syntax/tree.ts';
import { freshName } from '../declarations.ts';
import { declaredStates, type MachineSyntax } from '../state-tree.ts';
import { applyEdits, contains, replace } from '../text.ts';
import { NEEDED_MARK } from './copy.ts';

const NAMESPACES: Partial<Record<Declaration['kind'], Namespace>> = {
  type: 'type',
  event: 'call',
  operation: 'call',
  component: 'component',
  goal: 'goal',
  property: 'goal',
  test: 'goal',
  fault: 'fault',
};

/** Undefined unless all of the text is in the language. States and transitions may come without their machine. */
export function parsePasted(pasted: string): ParsedFile | undefined {
  const text = pasted.replace(/\r\n?/g, '\n');
  return [text, `machine Machine {\n${text}\n}`]
    .map((each) => parse({ path: 'pasted.tell', text: each }))
    .find(
      ({ diagnostics, declarations }) =>
        diagnostics.length === 0 &&
        declarations.some((each) => each.kind !== 'machine' || each.states.length > 0),
    );
}

/** Pasted text, and which of it was copied only because the rest mentions it. */
export class Fragment {
  readonly analysis: Analysis;
  readonly file: ParsedFile;
  readonly marks: Node[];
  /** What was copied for its own sake, but for the layout. */
  readonly own: Declaration[];
  readonly needed: Declaration[];

  constructor(text: string) {
    this.analysis = analyse({ path: 'pasted.tell', text });
    this.file = this.analysis.entry;
    const { tokens, declarations } = this.file;
    this.marks = tokens.filter((token) => token.text === NEEDED_MARK);
    const outer = this.marks.find(
      (mark) => !declarations.some(({ span }) => contains(span, mark.span.start)),
    );
    const isNeeded = ({ span }: Node): boolean => outer !== undefined && span.start > outer.span.start;
    this.own = declarations.filter((each) => each.kind !== 'layout' && !isNeeded(each));
    this.needed = declarations.filter(isNeeded);
  }

  /** If it is all that was copied. */
  get machine(): MachineSyntax | undefined {
    return this.own.length === 1 && this.own[0].kind === 'machine' ? this.own[0] : undefined;
  }

  markIn({ span }: MachineSyntax): Node | undefined {
    return this.marks.find((mark) => contains(span, mark.span.start));
  }

  statesIn(machine: MachineSyntax): { own: Name[]; needed: Name[] } {
    const border = this.markIn(machine)?.span.start ?? Infinity;
    const names = declaredStates(machine).map(({ name }) => name);
    return {
      own: names.filter(({ span }) => span.start < border),
      needed: names.filter(({ span }) => span.start > border),
    };
  }

  /** With new names for some that it declares. */
  renamed(names: ReadonlyMap<Name, string>): Fragment {
    const { machine, analysis, file } = this;
    const links = analysis.context.mentions.map(({ span, definition }): [Node, Name] => [
      { span },
      definition.name,
    ]);
    // The checker gives up on a transition that has an error, maybe before it comes to its states.
    const states = new Map(machine && declaredStates(machine).map(({ name }) => [name.text, name]));
    for (const { sources, target } of machine?.transitions ?? []) {
      for (const end of [...sources, target]) links.push([end, states.get(end.text) ?? end]);
    }
    const edits = [...links, ...[...names.keys()].map((name): [Node, Name] => [name, name])]
      .filter(([, name]) => names.has(name))
      .map(([node, name]) => replace(node, writeName(names.get(name)!)));
    return new Fragment(
      applyEdits(file.text, [...new Map(edits.map((edit) => [edit.start, edit])).values()]),
    );
  }
}

export function namesakeIn(scope: Scope, declaration: Declaration, { text }: Name): Entity | undefined {
  return scope.find(NAMESPACES[declaration.kind] ?? 'value', text);
}

/** Gives names that none of these models has. The copy of `Idle2` is `Idle3`. */
export function namer(...models: Analysis[]): (name: Name) => string {
  const taken = new Set(
    models.flatMap(({ context }) => context.mentions.map(({ definition }) => definition.name.text)),
  );
  return ({ text }) => {
    const stem = text.replace(/(?<=\D)\d+$/, '');
    const name = freshName(stem, taken.add(stem));
    taken.add(name);
    return name;
  };
}
