import type { Model } from '../../model/model.ts';
import { valueOf } from '../../model/types.ts';
import { type Arc, describeQuestion, type StrategyBdd } from '../../suites/strategy.ts';
import {
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  edgeLabelled,
  nodeLabelled,
  type Shape,
} from '../diagram/diagram.ts';

const COMPLEMENT = '● not';

function node(id: string, text: string, shape: Shape): DiagramNode {
  return { id, ...nodeLabelled(text), height: 32, shape, path: [] };
}

function edge(id: string, source: string, { to, isComplemented }: Arc, answer?: string): DiagramEdge {
  const lines = [answer ?? [], isComplemented ? COMPLEMENT : []].flat();
  return { id, source, target: String(to), ...edgeLabelled(lines) };
}

/** `answers` has, for each arc that leaves a question, a value that takes it. */
export function diagramOfBdd(
  model: Model,
  { questions, roots }: StrategyBdd,
): { diagram: Diagram; answers: Map<string, [variable: number, code: number]> } {
  const answers = new Map<string, [number, number]>();
  const nodes: DiagramNode[] = [];
  const edges: DiagramEdge[] = [];
  roots.forEach(({ variable, code, arc }, i) => {
    const { name, type } = model.variables[variable];
    nodes.push(node(`root ${i}`, `set ${name} = ${valueOf(type, code)}?`, 'input'));
    edges.push(edge(`root ${i} arc`, `root ${i}`, arc));
  });
  questions.forEach((question, i) => {
    const words = describeQuestion(model, question);
    nodes.push(node(String(i), words.text, 'uncontrolled'));
    for (const side of ['no', 'yes'] as const) {
      edges.push(edge(`${i} ${side}`, String(i), question[side], words[side]));
      answers.set(`${i} ${side}`, [question.variable, question.above + Number(side === 'yes')]);
    }
  });
  const leaves = [true, false].filter((value) => edges.some(({ target }) => target === String(value)));
  nodes.push(...leaves.map((value) => node(String(value), value ? 'yes' : 'no', 'state')));
  return { diagram: { nodes, edges, direction: 'LR' }, answers };
}

/** The ids of the nodes and arcs that are passed from each root, for what is seen. */
export function pathsThrough(
  { questions, roots }: StrategyBdd,
  seen: ReadonlyMap<number, number>,
): Set<string> {
  const lit = new Set<string>();
  roots.forEach(({ arc }, i) => {
    lit.add(`root ${i}`).add(`root ${i} arc`);
    let { to } = arc;
    while (typeof to === 'number') {
      const question = questions[to];
      const side = seen.get(question.variable)! > question.above ? 'yes' : 'no';
      lit.add(String(to)).add(`${to} ${side}`);
      to = question[side].to;
    }
    lit.add(String(to));
  });
  return lit;
}
