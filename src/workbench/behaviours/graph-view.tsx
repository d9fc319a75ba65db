import { type ReactNode, useMemo } from 'react';
import type { StateGraph } from '../../jobs/simulate.ts';
import { countOf } from '../../model/wording.ts';
import { describeGraphState } from '../../suites/behaviours.ts';
import { describeDifferences } from '../../suites/describe-trace.ts';
import { type Diagram, edgeLabelled } from '../diagram/diagram.ts';
import { LaidOutPicture } from '../diagram/picture.tsx';
import { LongList } from '../results/long-list.tsx';
import type { Simulated } from '../store/behaviours.ts';
import { showBehaviour, useChosenGraphState } from '../store/playback.ts';

/** More take minutes to lay out, and show a tangle. */
const MOST_DRAWN = { states: 150, edges: 400 };

function diagramOf({ states, edges }: StateGraph): Diagram {
  return {
    direction: 'LR',
    nodes: states.map(({ isFirst, moment, ending }, i) => ({
      id: String(i),
      label: String(i + 1),
      note: ending,
      path: [],
      shape: moment?.isPoint ? 'call' : 'state',
      isInitial: isFirst,
      width: ending ? 80 : 44,
      height: 44,
    })),
    edges: edges.map(({ from, to }) => ({
      id: `${from} ${to}`,
      source: String(from),
      target: String(to),
      ...edgeLabelled([]),
    })),
  };
}

export function GraphView({
  simulated: { model },
  graph,
}: {
  simulated: Simulated;
  graph: StateGraph;
}): ReactNode {
  const { states, edges, isTruncated } = graph;
  const current = useChosenGraphState();
  return (
    <div className="split">
      <div className="pane side">
        <LongList
          className="graph-states"
          label="States"
          count={states.length}
          current={current}
          choose={(index) => showBehaviour(index)}
          row={(index) => {
            const description = describeGraphState(graph, index);
            return (
              <span role="gridcell" title={description}>
                {description}
              </span>
            );
          }}
        />
        <footer>
          {countOf(states.length, 'state')} and {countOf(edges.length, 'edge')}.
          {isTruncated && ' It is cut off, which proves nothing about the rest.'}
        </footer>
      </div>
      <div className="pane">
        <p className="summary">{states[current] && describeDifferences(model, states[current])}</p>
        {states.length <= MOST_DRAWN.states && edges.length <= MOST_DRAWN.edges ? (
          <GraphPicture graph={graph} current={current} />
        ) : (
          <small className="summary">
            A graph is drawn up to {MOST_DRAWN.states} states and {MOST_DRAWN.edges} edges.
          </small>
        )}
      </div>
    </div>
  );
}

function GraphPicture({ graph, current }: { graph: StateGraph; current: number }): ReactNode {
  const diagram = useMemo(() => diagramOf(graph), [graph]);
  return (
    <LaidOutPicture
      label="State graph"
      diagram={diagram}
      lit={new Set([String(current)])}
      choose={(id) => showBehaviour(Number(id))}
    />
  );
}
