import { type ReactNode, useEffect, useState } from 'react';
import type { TraceStep } from '../../jobs/assemble.ts';
import type { Witness } from '../../jobs/simulate.ts';
import { NO_WITNESS } from '../../suites/describe.ts';
import { shownVariables } from '../results/trace-cells.ts';
import { Toggles } from '../shell/controls.tsx';
import { plainOptions } from '../shell/fields.tsx';
import { messageOf, notify } from '../store/notice.ts';
import type { Trace } from '../store/playback.ts';
import { quickWorker } from '../workers/workers.ts';
import { QualitativePlot } from './qualitative-plot.tsx';
import { WitnessPlot } from './witness-plot.tsx';
import './plots.css';

export const PLOTS = plainOptions(['Plots', 'Witness']);

interface Props {
  trace: Trace;
  /** A behaviour to draw beside it. */
  other?: readonly TraceStep[];
}

export function PlotsPane({
  tools,
  note,
  ...plotted
}: Props & { tools: ReactNode; note?: ReactNode }): ReactNode {
  const [look, setLook] = useState('Plots');
  return (
    <div className="pane">
      <div className="bar plain">
        {tools}
        <Toggles label="Look" value={look} options={PLOTS} choose={setLook} />
      </div>
      {note && <div className="summary">{note}</div>}
      {look === 'Plots' ? <Plots {...plotted} /> : <WitnessPlots trace={plotted.trace} />}
    </div>
  );
}

/** Outputs first. Of what is not a quantity, only that which changes is worth a plot. */
export function Plots({ trace, other }: Props): ReactNode {
  const { model, steps } = trace;
  const isPlotted = (id: number): boolean =>
    model.variables[id].type.kind === 'quantity' ||
    [...steps, ...(other ?? [])].some(({ state }) => state[id] !== steps[0].state[id]);
  return (
    <div className="plots scroll" role="group" aria-label="Qualitative plots" tabIndex={0}>
      {outputsFirst(trace, shownVariables(trace).filter(isPlotted)).map((id) => (
        <QualitativePlot key={id} trace={trace} other={other} id={id} />
      ))}
    </div>
  );
}

function outputsFirst({ model }: Trace, ids: number[]): number[] {
  const isOutput = (id: number): number => Number(model.variables[id].role === 'output');
  return ids.toSorted((a, b) => isOutput(b) - isOutput(a));
}

/** A test comes with its witness. For any other trace one is looked for when it is wanted. */
function useWitness({ model, steps, known }: Trace): { witness?: Witness } | undefined {
  const [found, setFound] = useState<{ steps: TraceStep[]; witness?: Witness }>();
  const isKnown = known !== undefined;
  useEffect(() => {
    if (isKnown) return;
    quickWorker
      .run((jobs) => jobs.witnessFor(model, steps))
      .then(
        (witness) => setFound({ steps, witness }),
        (error: unknown) => notify(`The search for a witness failed: ${messageOf(error)}`),
      );
  }, [model, steps, isKnown]);
  return known ?? (found?.steps === steps ? found : undefined);
}

export function WitnessPlots({ trace }: { trace: Trace }): ReactNode {
  const answer = useWitness(trace);
  const witness = answer?.witness;
  if (trace.steps.some(({ moment }) => moment!.types)) {
    return <p className="empty">Witnesses are looked for without new landmarks.</p>;
  }
  if (!witness) {
    return (
      <p className="empty">
        {answer ? `No numeric witness was found. ${NO_WITNESS}` : 'Sampling and integrating…'}
      </p>
    );
  }
  const ids = outputsFirst(trace, shownVariables(trace));
  return (
    <div className="plots scroll" role="group" aria-label="Numeric witness" tabIndex={0}>
      {ids
        .flatMap((id) => witness.curves.filter(({ variable }) => variable === id))
        .map((curve) => (
          <WitnessPlot key={curve.variable} trace={trace} witness={witness} curve={curve} />
        ))}
    </div>
  );
}
