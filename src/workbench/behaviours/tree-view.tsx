import { FoldHorizontal, GitCompare, UnfoldHorizontal } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { TreeNode } from '../../jobs/simulate.ts';
import { countOf, withCommas } from '../../model/wording.ts';
import { behaviourAt, describeEndings, describeRepresentatives, ENDINGS } from '../../suites/behaviours.ts';
import { describeCause, describeDifferences, describeMoves } from '../../suites/describe-trace.ts';
import { PlotsPane } from '../plots/plots-pane.tsx';
import { LongList } from '../results/long-list.tsx';
import { Reason } from '../results/reason.tsx';
import { TraceTable } from '../results/trace-table.tsx';
import { IconButton } from '../shell/controls.tsx';
import { expandNode, type Simulated, toggleFold, useBehaviours } from '../store/behaviours.ts';
import { showBehaviour, useChosenBehaviour, useTrace, walkOnFrom } from '../store/playback.ts';
import { rowsOf, type TreeRow } from './tree-rows.ts';

const SPACING = 20;
const HEIGHT = 27;

export function TreeView({ simulated }: { simulated: Simulated }): ReactNode {
  const { nodes, truncatedAt, fullness } = simulated;
  const { folded, pinned } = useBehaviours();
  const { listed, chosen } = useChosenBehaviour();
  const rows = useMemo(() => rowsOf(listed), [listed]);
  const trace = useTrace();
  const other = useMemo(
    () =>
      pinned === undefined ? undefined : behaviourAt(nodes, pinned).path.map((index) => nodes[index].step),
    [nodes, pinned],
  );
  if (!chosen || !trace) return <p className="empty">No behaviour in this tree reaches it.</p>;

  const here = chosen.path[trace.step];
  const { ending, reason } = nodes[chosen.end];
  const parting = other?.findIndex((step, i) => step !== trace.steps[i]) ?? -1;
  const title = (
    <h2 className="heading">
      {trace.title}
      <small>
        {' '}
        {parting >= 0
          ? `parts from the compared one at step ${parting}`
          : ending && !folded.has(chosen.end) && ENDINGS[ending]}
      </small>
    </h2>
  );
  const tools = (
    <>
      {title}
      <IconButton
        label={folded.has(here) ? 'Unfold this state' : 'Fold what follows this state'}
        icon={folded.has(here) ? UnfoldHorizontal : FoldHorizontal}
        disabled={nodes[here].children.length === 0}
        onClick={() => {
          toggleFold(here);
          showBehaviour(here, trace.step);
        }}
      />
      <IconButton
        label="Compare other behaviours with this one"
        icon={GitCompare}
        aria-pressed={pinned !== undefined}
        onClick={() => useBehaviours.setState({ pinned: pinned === undefined ? chosen.end : undefined })}
      />
      <button onClick={() => walkOnFrom(trace)}>Step on from here</button>
    </>
  );
  return (
    <div className="split">
      <div className="pane side">
        <LongList
          className="tree"
          label="Behaviours"
          count={rows.length}
          current={listed.indexOf(chosen)}
          choose={(index) => showBehaviour(rows[index].end)}
          row={(index) => <Branch simulated={simulated} row={rows[index]} number={index + 1} here={here} />}
        />
        <footer>
          {describeEndings(listed.map(({ end }) => (folded.has(end) ? 'folded' : nodes[end].ending!)))}{' '}
          {describeRepresentatives(simulated.model, simulated.representatives)}
          {truncatedAt !== undefined &&
            ` It is cut off at ${withCommas(truncatedAt)} states, which proves nothing about the rest. ${fullness ?? ''}`}
        </footer>
      </div>
      {trace.model.timing === 'real-time' ? (
        <PlotsPane trace={trace} other={other} tools={tools} note={reason && <Reason {...reason} />} />
      ) : (
        <div className="pane">
          <div className="bar plain">{tools}</div>
          {reason && (
            <div className="summary">
              <Reason {...reason} />
            </div>
          )}
          <TraceTable trace={trace} />
        </div>
      )}
    </div>
  );
}

function classOf({ step: { moment }, reaches }: TreeNode): string {
  const shape = !moment || moment.cause === 'time' || moment.cause === 'start' ? 'point' : 'jump';
  return `${moment?.isPoint === false ? 'interval' : shape}${reaches.length > 0 ? ' reaches' : ''}`;
}

function Branch({
  simulated,
  row,
  number,
  here,
}: {
  simulated: Simulated;
  row: TreeRow;
  number: number;
  here: number;
}): ReactNode {
  const { nodes, model } = simulated;
  const { path, end, fork, neighbour, descents } = row;
  const { folded, pinned } = useBehaviours();
  const { ending, loop } = nodes[end];
  const [middle, xOf] = [HEIGHT / 2, (depth: number): number => (depth + 0.5) * SPACING];
  const lines = [
    `${fork > 0 ? `M${xOf(fork - 1)} 0V${middle}` : `M${xOf(0)} ${middle}`}H${xOf(path.length) - SPACING / 2}`,
    ...descents.map((depth) => `M${xOf(depth)} ${depth < fork ? 0 : middle}V${HEIGHT}`),
  ];

  // A row tells only what happens from its fork on, as it draws only that.
  const note =
    model.timing === 'durations'
      ? describeMoves(
          model,
          [...new Set([...path.slice(Math.max(0, fork - 1)), end])].map((index) => nodes[index].step),
        )
      : neighbour !== undefined && describeDifferences(model, nodes[path[fork]].step, nodes[neighbour].step);

  function nodeAt(index: number, depth: number): ReactNode {
    const { step, reaches } = nodes[index];
    const goals = reaches.map((goal) => `\nIt reaches ${model.goals[goal].name}.`).join('');
    return (
      <g
        key={index}
        className={`node ${classOf(nodes[index])}${index === here ? ' current' : ''}`}
        transform={`translate(${xOf(depth)} ${middle})`}
        onClick={(event) => {
          event.stopPropagation();
          showBehaviour(end, depth);
        }}
      >
        <title>{`${describeCause(model, step)}: ${describeDifferences(model, step, nodes[path[depth - 1]]?.step)}${goals}`}</title>
        <circle className="halo" r={9} />
        <rect x={-4.5} y={-4.5} width={9} height={9} />
      </g>
    );
  }

  return (
    <>
      <small role="gridcell">{number}</small>
      <svg
        role="gridcell"
        aria-label={countOf(path.length, 'state')}
        width={path.length * SPACING}
        height={HEIGHT}
      >
        <path d={lines.join('')} />
        {path.map((index, depth) => depth >= fork && nodeAt(index, depth))}
      </svg>
      <span role="gridcell" className="inline">
        {folded.has(end) ? (
          <button onClick={() => toggleFold(end)}>Unfold</button>
        ) : (
          <span className={`badge ${ending}`}>{loop === undefined ? ending : `cycle to ${loop}`}</span>
        )}
        {ending === 'truncated' && !folded.has(end) && !simulated.fullness && (
          <button onClick={() => expandNode(end)}>Expand</button>
        )}
        {pinned === end && <span className="badge compared">compared</span>}
        {note && <small title={note}>{note}</small>}
      </span>
    </>
  );
}
