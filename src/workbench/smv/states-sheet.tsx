import { type ReactNode, useCallback, useMemo } from 'react';
import type { Signal } from '../../formats/smv/signals.ts';
import type { Moves } from '../../jobs/check-case.ts';
import type { Variable } from '../../model/model.ts';
import { valueOf } from '../../model/types.ts';
import { valueIn } from '../../suites/describe-trace.ts';
import type { Paint } from '../canvas/paint.ts';
import { type Diagram, edgeLabelled, nodeLabelled } from '../diagram/diagram.ts';
import { useDocument } from '../store/document.ts';
import type { Trace } from '../store/playback.ts';
import { type Job, useJob } from '../workers/use-job.ts';
import { diagramWorker } from '../workers/workers.ts';
import { FixedSheet } from '../canvas/fixed-sheet.tsx';

const SECONDS = 30;

/** Why a variable has no diagram, if it has none. */
export function whyUndrawn({ section, ids }: Signal): string | undefined {
  if (section === 'IVAR') return 'an input of each step, not part of a state';
  return ids.length > 1 ? 'too wide a word to draw' : undefined;
}

function diagramOf({ type }: Variable, { first, changes }: Moves): Diagram {
  const idOf = (code: number): string => String(valueOf(type, code));
  const codes = [...new Set([...first, ...changes.flat()])];
  return {
    nodes: codes.map((code) => ({
      id: idOf(code),
      ...nodeLabelled(idOf(code)),
      shape: 'state',
      path: [],
      isInitial: first.includes(code),
    })),
    edges: changes.map((change) => {
      const [source, target] = change.map(idOf);
      return { id: `${source} ${target}`, source, target, ...edgeLabelled([]) };
    }),
  };
}

/** The values that one variable can have, and the changes between them that some run makes. */
export function StatesSheet({ name }: { name: string }): ReactNode {
  const model = useDocument(({ shown }) => shown.model)!;
  const job = useCallback<Job<{ variable: Variable; moves: Moves } | string>>(
    async (jobs) => {
      const movesOf = model.variables.findIndex((each) => each.name === name);
      const { moves } = await jobs.check({ model, movesOf, properties: [], timeoutSeconds: SECONDS });
      return typeof moves === 'object'
        ? { variable: model.variables[movesOf], moves }
        : `Its states cannot be drawn. ${moves}`;
    },
    [model, name],
  );
  const { result, error } = useJob(diagramWorker, job);
  const found = result ?? error ?? 'Following every run…';
  const diagram = useMemo(
    () => (typeof found === 'string' ? undefined : diagramOf(found.variable, found.moves)),
    [found],
  );
  const painter = useCallback((trace?: Trace) => paintOfValue(name, trace), [name]);
  if (typeof found === 'string') return <p className="empty">{found}</p>;
  const note = found.moves.isCutOff
    ? `Only the first ${found.moves.changes.length} changes are drawn.`
    : undefined;
  return <FixedSheet name={name} diagram={diagram!} painter={painter} note={note} />;
}

function paintOfValue(name: string, trace?: Trace): Paint {
  const id = trace?.model.variables.findIndex((each) => each.name === name) ?? -1;
  const steps = id < 0 ? [] : trace!.steps.slice(Math.max(0, trace!.step - 1), trace!.step + 1);
  const values = steps.map((step) => valueIn(trace!.model, step, id));
  return { nodes: new Set(values.slice(-1)), edges: new Set([values.join(' ')]), values: new Map() };
}
