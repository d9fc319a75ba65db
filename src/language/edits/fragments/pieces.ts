import type { Analysis } from '../../analyse.ts';
import type { Mention } from '../../checker/context.ts';
import type { Scope } from '../../checker/scope.ts';
import {
  conjunctsOf,
  type Declaration,
  type Expression,
  type Name,
  type Node,
  type ParsedFile,
  spanning,
} from '../../syntax/tree.ts';
import { withCommentsAbove } from '../excerpts.ts';
import { removeStatement, replace, sourceOf, type TextEdit, tokenIndexAt } from '../text.ts';

// The smallest parts of a model that can be copied, and which of them need which.

/** A declared name, or one condition of an `init` or a constraint, or a `refine`. */
export interface Piece {
  node: Node;
  /** The outermost one, for a constraint in a block. */
  declaration: Declaration;
  /** The declared names that it mentions. */
  uses: Name[];
  /** The variable that a constraint gives its value. */
  settles?: Name;
}

export function namesIn(declaration: Declaration): Name[] {
  if (declaration.kind === 'variables') return declaration.names;
  return 'name' in declaration && declaration.name ? [declaration.name] : [];
}

function conditionsIn(declaration: Declaration): Node[] {
  if (declaration.kind === 'init') return conjunctsOf(declaration.condition);
  if (declaration.kind !== 'constraint') return declaration.kind === 'refine' ? [declaration] : [];
  const { body, through } = declaration;
  return body.kind === 'relation' || through.length > 0 ? [declaration] : conjunctsOf(body);
}

export class Pieces {
  readonly declarations: Declaration[];
  readonly named = new Map<Name, Piece>();
  readonly relations: Piece[];
  private readonly files: Map<string, ParsedFile>;
  /** By file, and then by the position of the token. */
  private readonly mentions = new Map<string, Map<number, Mention>>();
  private readonly homes: Map<Name, Declaration>;

  /** With the scope of a part, what its component declares counts too. */
  constructor({ context, files }: Analysis, inner?: Scope) {
    this.files = new Map(files.map((file) => [file.path, file]));
    for (const { path } of files) this.mentions.set(path, new Map());
    for (const each of context.mentions) this.mentions.get(each.span.file)!.set(each.span.start, each);
    this.declarations = context.items
      .filter(({ scope }) => scope === context.root || scope === inner)
      .map(({ syntax }) => syntax);
    this.homes = new Map(this.declarations.flatMap((each) => namesIn(each).map((name) => [name, each])));
    for (const [name, declaration] of this.homes) {
      const own = new Set(namesIn(declaration));
      const uses = this.usedIn([declaration]).filter((used) => !own.has(used));
      this.named.set(name, { node: name, declaration, uses });
    }
    this.relations = this.declarations.flatMap((each) => this.piecesOf(each, each, []));
  }

  fileOf({ span }: Node): ParsedFile {
    return this.files.get(span.file)!;
  }

  usedIn(nodes: readonly Node[]): Name[] {
    const mentioned = nodes.flatMap((node) => {
      const [file, { start, end }] = [this.fileOf(node), node.span];
      return file.tokens
        .slice(tokenIndexAt(file, start), tokenIndexAt(file, end))
        .flatMap(({ span }) => this.mentions.get(file.path)!.get(span.start)?.definition.name ?? []);
    });
    return [...new Set(mentioned)].filter((name) => this.homes.has(name));
  }

  /** Whether it speaks of these variables and of no others. */
  isAmong({ uses }: Piece, chosen: ReadonlySet<Node>): boolean {
    const variables = uses.filter((name) => this.varies(name));
    return variables.length > 0 && variables.every((name) => chosen.has(name));
  }

  /** Those that are written within some parts of the text. */
  relationsIn(written: readonly Node[]): Piece[] {
    return this.relations.filter(({ node: { span } }) =>
      written.some(
        (each) => each.span.file === span.file && each.span.start <= span.start && span.end <= each.span.end,
      ),
    );
  }

  /** The relations among some variables, and those that give them their values. */
  relationsOf(chosen: ReadonlySet<Node>): Piece[] {
    return this.relations.filter(
      (each) => (each.settles !== undefined && chosen.has(each.settles)) || this.isAmong(each, chosen),
    );
  }

  /** What these names stand for and need in turn, with its relations. It stops at the names that are `given`. */
  closureOf(names: Iterable<Name>, given: ReadonlySet<Name>, relations = this.relations): Set<Node> {
    const found = new Set<Node>();
    const allowed = new Set(relations);
    const waiting = [...names];
    while (waiting.length > 0) {
      for (let name = waiting.pop(); name; name = waiting.pop()) {
        if (found.has(name) || given.has(name)) continue;
        found.add(name);
        waiting.push(...this.named.get(name)!.uses);
      }
      for (const relation of this.relationsOf(found)) {
        if (found.has(relation.node) || !allowed.has(relation)) continue;
        found.add(relation.node);
        waiting.push(...relation.uses);
      }
    }
    return found;
  }

  private varies(name: Name): boolean {
    const home = this.homes.get(name)!;
    if (home.kind === 'definition') return home.keyword === 'define';
    return home.kind !== 'type' && home.kind !== 'component';
  }

  private piecesOf(inner: Declaration, declaration: Declaration, conditions: Node[]): Piece[] {
    if (inner.kind === 'when') {
      return inner.body.flatMap((each) => this.piecesOf(each, declaration, [...conditions, inner.condition]));
    }
    return conditionsIn(inner).map((node) => ({
      node,
      declaration,
      uses: this.usedIn([...conditions, node]),
      settles: inner.kind === 'constraint' ? this.settledBy(node as Expression) : undefined,
    }));
  }

  private settledBy(condition: Expression): Name | undefined {
    if (condition.kind !== 'binary' || condition.op !== '==' || condition.left.kind !== 'path') {
      return undefined;
    }
    const [name] = this.usedIn([condition.left]);
    const home = this.homes.get(name);
    return home?.kind === 'variables' && ['output', 'var'].includes(home.keyword) ? name : undefined;
  }
}

/** The edits that leave only some pieces of a declaration; undefined if that leaves none. */
export function keepOnly(
  file: ParsedFile,
  declaration: Declaration,
  isKept: (piece: Node) => boolean,
): TextEdit[] | undefined {
  if (declaration.kind === 'when') {
    const inner = declaration.body.map((each) => keepOnly(file, each, isKept));
    if (inner.every((edits) => edits === undefined)) return undefined;
    return declaration.body.flatMap(
      (each, i) => inner[i] ?? removeStatement(file, withCommentsAbove(file, each)),
    );
  }
  const pieces = [...namesIn(declaration), ...conditionsIn(declaration)];
  const kept = pieces.filter(isKept);
  if (kept.length === 0) return undefined;
  if (kept.length === pieces.length) return [];
  const separator = declaration.kind === 'variables' ? ', ' : ' && ';
  const whole =
    declaration.kind === 'init' ? declaration.condition : 'body' in declaration && declaration.body;
  const span = whole ? (whole as Node).span : spanning(pieces[0], pieces.at(-1)!);
  return [replace({ span }, kept.map((piece) => sourceOf(file, piece)).join(separator))];
}
