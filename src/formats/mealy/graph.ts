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
import { LIMITS } from '../../language/limits.ts';
import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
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
    const { children } = parse(text, { maxASTNodes: LIMITS.expressionNodes, maxInputSize: 0 });
    return children.find((child) => child.type === 'Graph')!;
  } catch (error) {
    const { message, cause } = error as Error & { cause?: { location?: FileRange } };
    const span = spanAt(cause?.location?.start.offset ?? 0);
    throw problem('syntax', span, `This cannot be read as DOT. ${excerpt(message)}`);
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
      const { value: text, quoted } = each.value;
      const attribute = { text, isHtml: quoted === 'html', span: this.spanOf(each.value) };
      attributes.set(each.key.value.toLowerCase(), attribute);
    }
    return attributes;
  }
}
