import { type ReactNode, useCallback, useMemo } from 'react';
import type { AbstractMachine, PartitionResult } from '../../jobs/partition.ts';
import { holds } from '../../model/evaluate.ts';
import type { Model } from '../../model/model.ts';
import { describeAbstractState, INEXACT } from '../../suites/abstract-states.ts';
import { type Diagram, edgeLabelled, nodeLabelled } from '../diagram/diagram.ts';
import { useDocument } from '../store/document.ts';
import type { Trace } from '../store/playback.ts';
import { type Job, useJob } from '../workers/use-job.ts';
import { diagramWorker } from '../workers/workers.ts';
import { FixedSheet } from './fixed-sheet.tsx';
import type { Paint } from './paint.ts';

type Found = PartitionResult & { model: Model };

const SECONDS = 30;

/** The state machine that the cases of the operations make. */
export function AbstractSheet(): ReactNode {
  const model = useDocument(({ shown }) => shown.model);
  const job = useMemo(
    (): Job<Found> | undefined =>
      model && (async (jobs) => ({ ...(await jobs.partitionsOf(model, SECONDS)), model })),
    [model],
  );
  const { result, error } = useJob(diagramWorker, job);
  const diagram = useMemo(() => result?.machine && diagramOf(result, result.machine), [result]);
  const painter = useCallback((trace?: Trace) => paintOf(result!, trace), [result]);
  if (!result) return <p className="empty">{error ?? 'Splitting the operations into their cases…'}</p>;
  if (!diagram) return <p className="empty">There is no abstract state machine. {result.obstacle}</p>;
  const note = result.machine!.isExact ? undefined : INEXACT;
  return <FixedSheet name="abstract states" diagram={diagram} painter={painter} note={note} />;
}

function edgeId(from: number, to: number): string {
  return `${from} ${to}`;
}

function diagramOf({ model, partitions }: Found, { states, steps }: AbstractMachine): Diagram {
  const pairs = new Map(steps.map(({ from, to }) => [edgeId(from, to), { from, to }]));
  return {
    nodes: states.map((state, i) => ({
      id: String(i),
      ...nodeLabelled(...describeAbstractState(model, state).split(/(?<=&&|\|\|) /)),
      shape: 'state',
      path: [],
      isInitial: state.isInitial,
    })),
    edges: [...pairs].map(([id, { from, to }]) => {
      const cases = steps
        .filter((step) => step.from === from && step.to === to)
        .map(({ partition }) => partitions[partition].name);
      return { id, source: String(from), target: String(to), ...edgeLabelled(cases, true) };
    }),
  };
}

function paintOf({ model, machine }: Found, trace?: Trace): Paint {
  const isAlike = trace && model.variables.every(({ name }, id) => trace.model.variables[id]?.name === name);
  const steps = isAlike ? trace.steps.slice(Math.max(0, trace.step - 1), trace.step + 1) : [];
  const places = steps.map(({ state }) =>
    machine!.states.findIndex(({ condition }) => condition && holds(condition, { state })),
  );
  return {
    nodes: new Set(places.slice(-1).map(String)),
    edges: new Set([edgeId(places[0], places[1])]),
    values: new Map(),
  };
}
