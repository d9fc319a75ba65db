import {
  type AttributeASTNode,
  type ASTNode,
  type ClusterStatementASTNode,
  type CommentASTNode,
  type EdgeASTNode,
  type EdgeTargetASTNode,
  type FileRange,
  type GraphASTNode,
  parse,
} from '@ts-graphviz/ast';
import { LIMITS, pastLimit } from '../../language/limits.ts';
import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { type Locator, locator } from '../locator.ts';
import { checkEdgeCount } from './limit.ts';

export interface Attribute {
  text: string;
  isHtml: boolean;
  span: Span;
}

/** By name, in lower case. */
export type Attributes = ReadonlyMap<string, Attribute>;

export interface Node {
  name: string;
  attributes: Attributes;
  span: Span;
}

export interface Edge {
  source: Node;
  target: Node;
  attributes: Attributes;
  span: Span;
}

/** A DOT graph without its subgraphs, chains and defaults, in the order of the file. */
export interface Graph {
  nodes: Node[];
  edges: Edge[];
  span: Span;
}

/** The library’s limits, by how its message begins. */
const DOT_LIMITS = {
  'AST node count': { most: LIMITS.expressionNodes, things: 'names, edges and attributes' },
  'Nesting depth': { most: 100, things: 'levels of nesting' },
  'HTML nesting depth': { most: 100, things: 'levels of nesting in a label' },
  'Edge chain depth': { most: 1000, things: 'edges in one chain' },
};

type Defaults = Record<'Node' | 'Edge', Attributes>;

export function readGraph(source: SourceFile): Graph {
  const spanAt = locator(source);
  const root = parseGraph(source, spanAt);
  const flattener = new Flattener(spanAt);
  const span = flattener.spanOf(root);
  if (!root.directed) throw problem('dot', span, 'A Mealy machine is a ‘digraph’, with ‘->’ for its edges.');
  flattener.addAll(root.children, { Node: new Map(), Edge: new Map() });
  return { nodes: [...flattener.nodes.values()], edges: flattener.edges, span };
}

function parseGraph({ text }: SourceFile, spanAt: Locator): GraphASTNode {
  try {
    const { children } = parse(text, {
      maxASTNodes: DOT_LIMITS['AST node count'].most,
      maxNestingDepth: DOT_LIMITS['Nesting depth'].most,
      maxHtmlNestingDepth: DOT_LIMITS['HTML nesting depth'].most,
      maxEdgeChainDepth: DOT_LIMITS['Edge chain depth'].most,
      maxInputSize: 0,
    });
    return children.find((child) => child.type === 'Graph')!;
  } catch (error) {
    const { message, cause } = error as Error & { cause?: { location?: FileRange } };
    const offset = cause?.location?.start.offset ?? 0;
    const [, limit] = Object.entries(DOT_LIMITS).find(([opening]) => message.startsWith(opening)) ?? [];
    if (limit) throw pastLimit(spanAt(offset), limit.most, limit.things);
    // The library would list every character that could come next.
    const rest = excerpt(/.*/.exec(text.slice(offset))![0]);
    const reason =
      offset === text.length ? 'It ends too soon.' : `It goes wrong ${rest ? `at ${quoted(rest)}` : 'here'}.`;
    throw problem(
      'syntax',
      spanAt(offset),
      `This cannot be read as DOT. ${message.startsWith('Expected ') ? reason : message}`,
    );
  }
}

class Flattener {
  readonly nodes = new Map<string, Node>();
  readonly edges: Edge[] = [];
  private readonly spanAt: Locator;

  constructor(spanAt: Locator) {
    this.spanAt = spanAt;
  }

  spanOf({ location }: ASTNode): Span {
    return this.spanAt(location!.start.offset, location!.end.offset);
  }

  /** The parser limits how deeply subgraphs nest. */
  addAll(statements: readonly ClusterStatementASTNode[], inherited: Defaults): void {
    const defaults = { ...inherited };
    for (const statement of statements) {
      if (statement.type === 'Subgraph') {
        this.addAll(statement.children, defaults);
      } else if (statement.type === 'Edge') {
        this.addEdges(statement, defaults);
      } else if (statement.type === 'Node') {
        const node = this.nodeFor(statement.id.value, statement, defaults);
        node.attributes = this.extended(node.attributes, statement.children);
      } else if (statement.type === 'AttributeList' && statement.kind !== 'Graph') {
        defaults[statement.kind] = this.extended(defaults[statement.kind], statement.children);
      }
    }
  }

  private addEdges(statement: EdgeASTNode, defaults: Defaults): void {
    const span = this.spanOf(statement);
    const attributes = this.extended(defaults.Edge, statement.children);
    const nodesOf = (end: EdgeTargetASTNode): Node[] =>
      (end.type === 'NodeRef' ? [end] : end.children).map((each) =>
        this.nodeFor(each.id.value, each, defaults),
      );
    const chain = statement.targets.map(nodesOf);
    for (let i = 1; i < chain.length; i++) {
      checkEdgeCount(this.edges.length + chain[i - 1].length * chain[i].length, span);
      for (const source of chain[i - 1]) {
        for (const target of chain[i]) this.edges.push({ source, target, attributes, span });
      }
    }
  }

  private nodeFor(name: string, mention: ASTNode, defaults: Defaults): Node {
    if (!this.nodes.has(name)) {
      this.nodes.set(name, { name, attributes: defaults.Node, span: this.spanOf(mention) });
    }
    return this.nodes.get(name)!;
  }

  private extended(known: Attributes, added: readonly (AttributeASTNode | CommentASTNode)[]): Attributes {
    const attributes = new Map(known);
    for (const each of added) {
      if (each.type === 'Comment') continue;
      const { value: text, quoted: quotes } = each.value;
      const attribute = { text, isHtml: quotes === 'html', span: this.spanOf(each.value) };
      attributes.set(each.key.value.toLowerCase(), attribute);
    }
    return attributes;
  }
}
