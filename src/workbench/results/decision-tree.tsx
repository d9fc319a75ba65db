import { type ReactNode, useMemo } from 'react';
import { describeStimulus, describeValues } from '../../suites/describe.ts';
import type { Test } from '../../suites/suite.ts';
import { type Diagram, edgeLabelled, nodeLabelled } from '../diagram/diagram.ts';
import { LaidOutPicture } from '../diagram/picture.tsx';

interface Props {
  tests: Test[];
  /** The branch in view, from 1. */
  number: number;
  choose: (number: number) => void;
}

/** What the tester does, in runs between the readings on which the branches part. */
function turnsOf({ steps, branch }: Test): { seen: string; deeds: string[] }[] {
  const turns = [{ seen: '', deeds: [] as string[] }];
  steps.forEach((step, i) => {
    const changed = Object.entries(step.set).filter(([name, value]) => steps[i - 1]?.set[name] !== value);
    if (step.call || i === 0) turns.at(-1)!.deeds.push(describeStimulus(step));
    if (step.given) turns.push({ seen: describeValues(step.given), deeds: [] });
    if (changed.length > 0) turns.at(-1)!.deeds.push(`set ${describeValues(Object.fromEntries(changed))}`);
    if (step.when) turns.push({ seen: describeValues(step.when), deeds: [] });
  });
  turns.at(-1)!.deeds.push(`end of branch ${branch}`);
  return turns;
}

/** `paths` has the ids of each branch's nodes, which are also those of the arcs into them. */
function treeOf(tests: readonly Test[]): { diagram: Diagram; paths: string[][] } {
  const diagram: Diagram = { nodes: [], edges: [], direction: 'LR' };
  const ids = new Map<string, string>();
  const paths = tests.map((test) => {
    const path: string[] = [];
    for (const { seen, deeds } of turnsOf(test)) {
      const source = path.at(-1);
      const key = JSON.stringify([source, seen, deeds]);
      if (!ids.has(key)) {
        const id = String(ids.size);
        ids.set(key, id);
        diagram.nodes.push({
          id,
          ...nodeLabelled(...(deeds.length > 0 ? deeds : ['look'])),
          shape: 'state',
          path: [],
        });
        if (source) diagram.edges.push({ id, source, target: id, ...edgeLabelled([seen]) });
      }
      path.push(ids.get(key)!);
    }
    return path;
  });
  return { diagram, paths };
}

/** The branches of an adaptive test as one tree, with the one in view lit. */
export function DecisionTree({ tests, number, choose }: Props): ReactNode {
  const { diagram, paths } = useMemo(() => treeOf(tests), [tests]);
  const chooseThrough = (id: string): void => choose(paths.findIndex((path) => path.includes(id)) + 1);
  return (
    <LaidOutPicture
      label="Decision tree"
      diagram={diagram}
      lit={new Set(paths[number - 1])}
      choose={chooseThrough}
      chooseEdge={chooseThrough}
    />
  );
}
