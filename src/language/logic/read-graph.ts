import { chooseGates } from '../../model/cause-graph.ts';
import type { Span } from '../../model/diagnostic.ts';
import type { NodePath } from '../edits/positions.ts';
import { constraintsOf } from '../edits/relations.ts';
import { tokenIndexAt } from '../edits/text.ts';
import { variablesOf } from '../edits/variables.ts';
import { writeName } from '../syntax/lexer.ts';
import { conjunctsOf, declarationsOf, type Expression, type Node, type ParsedFile } from '../syntax/tree.ts';
import { type LogicGraph, type LogicNode, membershipId, type Statement, withoutNegations } from './graph.ts';
import { formulaIn, gateIn, isMask, type NodeNamer, ruleIn } from './spellings.ts';

const known = new WeakMap<ParsedFile, LogicGraph>();

/** For a file whose variables are all yes-or-no. */
export function logicGraphOf(file: ParsedFile): LogicGraph {
  if (!known.has(file)) known.set(file, new GraphReader(file).read());
  return known.get(file)!;
}

/** Where a node, a wire, a mask, a constraint or a member of one is written. */
export function spanInGraph(file: ParsedFile, id: string): Span | undefined {
  const { nodes, wires, masks, rules } = logicGraphOf(file);
  const written =
    nodes.get(id)?.gate?.whole ??
    wires.find((wire) => wire.id === id)?.operand ??
    masks.find((mask) => mask.id === id)?.syntax.condition ??
    rules.find((rule) => rule.id === id || rule.members.some((member) => membershipId(rule, member) === id))
      ?.expression;
  return written?.span;
}

class GraphReader {
  private readonly file: ParsedFile;
  private readonly graph: LogicGraph = { nodes: new Map(), wires: [], masks: [], rules: [] };
  private readonly taken = new Map<string, number>();

  constructor(file: ParsedFile) {
    this.file = file;
  }

  read(): LogicGraph {
    const { file, graph } = this;
    for (const variable of variablesOf(file)) {
      const { keyword } = variable.declaration;
      const role = keyword === 'input' ? 'cause' : keyword === 'output' ? 'effect' : 'intermediate';
      this.addNode([variable.name.text], { role, variable });
    }
    for (const definition of declarationsOf(file.declarations, 'definition')) {
      if (definition.keyword !== 'define') continue;
      this.addNode([definition.name.text], { role: 'intermediate', definition });
    }

    const statements = this.statements();
    const gates = chooseGates(statements.map((statement) => this.gatesThatCouldBe(statement)));
    for (const node of Array.from(graph.nodes.values())) {
      const chosen = gates.get(node.id);
      node.equation = chosen && { ...chosen.statement, value: chosen.value };
      const value = chosen?.value ?? node.definition?.value;
      if (value) this.readMasks(node, value);
    }
    const defining = new Set([...gates.values()].map(({ statement }) => statement));
    for (const statement of statements) if (!defining.has(statement)) this.readRule(statement);
    return graph;
  }

  private readonly idOf: NodeNamer = (expression) => {
    const id =
      expression.kind === 'path' && expression.path.length === 1 && writeName(expression.path[0].text);
    return id && this.graph.nodes.has(id) ? id : undefined;
  };

  private statements(): Statement[] {
    return constraintsOf(this.file).flatMap((constraint) => {
      const { body } = constraint.declaration;
      if (body.kind === 'relation' || constraint.component) return [];
      return conjunctsOf(body).map((expression) => ({ constraint, expression }));
    });
  }

  private gatesThatCouldBe(
    statement: Statement,
  ): { node: string; value: Expression; statement: Statement }[] {
    const { expression, constraint } = statement;
    if (constraint.block || expression.kind !== 'binary' || expression.op !== '==') return [];
    return [
      [expression.left, expression.right],
      [expression.right, expression.left],
    ].flatMap(([side, value]) => {
      const node = this.graph.nodes.get(this.idOf(side) ?? '');
      return node?.variable && node.role !== 'cause' ? { node: node.id, value, statement } : [];
    });
  }

  private addNode(path: NodePath, rest: Omit<LogicNode, 'id' | 'path'>): LogicNode {
    const node = { id: idAt(path), path, ...rest };
    this.graph.nodes.set(node.id, node);
    return node;
  }

  /** What has no name keeps its position under that of a neighbour, so that a rename takes it along. */
  private pathUnder(owner: string, stem: string): NodePath {
    const count = (this.taken.get(`${stem} ${owner}`) ?? 0) + 1;
    this.taken.set(`${stem} ${owner}`, count);
    return [owner, count === 1 ? stem : `${stem}${count}`];
  }

  private readMasks(node: LogicNode, value: Expression): void {
    if (!isMask(value, this.idOf)) return this.readGate(node, value);
    const source = this.idOf(value.condition)!;
    const id = idAt(this.pathUnder(node.path[0], 'mask'));
    this.graph.masks.push({ id, source, target: node.id, syntax: value });
    this.readMasks(node, value.ifFalse);
  }

  private readGate(node: LogicNode, value: Expression): void {
    const { wires } = this.graph;
    const target = node.id;
    // A definition with parameters has no value of its own.
    node.gate = node.definition?.parameters ? formulaIn(value) : gateIn(value, this.idOf);
    if (node.gate.kind === 'OTHER') {
      for (const source of this.namesIn(value)) {
        wires.push({ id: `${source} into ${target}`, source, target, isNegated: false });
      }
    }
    node.gate.operands.forEach((operand, i) => {
      const { core, isNegated } = withoutNegations(operand);
      if (core.kind === 'boolean') return;
      const source = this.idOf(core) ?? this.readNested(node, core);
      wires.push({ id: `input ${i + 1} of ${target}`, source, target, isNegated, operand });
    });
  }

  private readNested(parent: LogicNode, value: Expression): string {
    const node = this.addNode(this.pathUnder(parent.path[0], 'gate'), { role: 'nested' });
    this.readGate(node, value);
    return node.id;
  }

  private readRule(statement: Statement): void {
    const { expression, constraint } = statement;
    const { block } = constraint;
    const { kind, members } = (!block && ruleIn(expression, this.idOf)) || {
      kind: 'C' as const,
      members: this.namesIn(expression, ...(block ? [block.condition] : [])),
    };
    if (members.length === 0) return;
    const path = this.pathUnder(this.graph.nodes.get(members[0])!.path[0], kind);
    this.graph.rules.push({ ...statement, id: idAt(path), path, kind, members });
  }

  private namesIn(...written: Node[]): string[] {
    const { file, graph } = this;
    const words = written.flatMap(({ span }) =>
      file.tokens.slice(tokenIndexAt(file, span.start), tokenIndexAt(file, span.end)),
    );
    const ids = words.map(({ text }) =>
      text.startsWith('`') && !graph.nodes.has(text) ? text.slice(1, -1) : text,
    );
    return [...new Set(ids.filter((id) => graph.nodes.has(id)))];
  }
}

function idAt(path: NodePath): string {
  return path.map(writeName).join('.');
}
