import { useMemo } from 'react';
import { create } from 'zustand';
import type { TraceStep } from '../../jobs/assemble.ts';
import type { Evidence } from '../../jobs/check.ts';
import type { Witness } from '../../jobs/simulate.ts';
import type { HandMove, WalkResult } from '../../jobs/walk.ts';
import type { Model } from '../../model/model.ts';
import { namedValues } from '../../model/queries.ts';
import type { Value } from '../../model/types.ts';
import type { Behaviour } from '../../suites/behaviours.ts';
import type { Finding } from '../../suites/run/outcome.ts';
import { nameOfEnd } from '../../suites/verdicts.ts';
import { quickWorker } from '../workers/workers.ts';
import { listedBehaviours, useBehaviours } from './behaviours.ts';
import { useDocument } from './document.ts';
import { useFaults } from './faults.ts';
import { messageOf, notify } from './notice.ts';
import { followCase, useRecordings } from './recordings.ts';
import { type Generated, useResults } from './results.ts';
import { traceOfCase } from './run-cases.ts';
import { type Checked, useVerdicts } from './verdicts.ts';

export type ResultsTab =
  'tests' | 'properties' | 'faults' | 'mutation' | 'behaviours' | 'trace' | 'derivation' | 'problems';

/** What the canvas, the trace and the scrubber show, and at which step. */
interface PlaybackState {
  tab: ResultsTab;
  /** Without one, it is the first test. */
  source?:
    | { kind: 'test' | 'fault'; goal?: string; branch: number }
    | { kind: 'walk' }
    | { kind: 'flaw' }
    // Of a property; null stands for the deadlock. Without one, it is the first that fails.
    | { kind: 'evidence'; property?: string | null }
    // One of the traces in a file that was opened.
    | { kind: 'recording'; index: number }
    // A node of the tree, or a state of the graph.
    | { kind: 'behaviour'; index?: number };
  step: number;
  moves: HandMove[];
  walked?: WalkResult & { model: Model; at: number };
}

export interface Trace extends Evidence {
  title: string;
  model: Model;
  /** Its blame then shows why a property holds. */
  isWitness?: boolean;
  /** Within the steps. */
  step: number;
  /** For a test, whose witness has been looked for already. */
  known?: { witness?: Witness };
  /** What a fault does in the same steps, as far as it follows them. */
  rival?: { model: Model; steps: TraceStep[] };
  /** What a run on the real system has found in the last step. */
  finding?: Finding;
}

const DECIDING_STEP = -1;

const START: PlaybackState = { tab: 'tests', step: 0, moves: [{ values: {} }] };

export const usePlayback = create<PlaybackState>(() => START);

export function showTab(tab: ResultsTab): void {
  const kind = usePlayback.getState().source?.kind;
  if (tab === 'behaviours' && kind !== 'behaviour') showBehaviour();
  if (tab === 'properties' && kind !== 'evidence') showEvidence();
  if (tab === 'faults' && kind !== 'fault') showFault();
  if (
    tab === 'tests' &&
    (kind === 'behaviour' || kind === 'evidence' || kind === 'recording' || kind === 'fault')
  ) {
    usePlayback.setState({ source: undefined, step: 0 });
  }
  usePlayback.setState({ tab });
}

export function showBehaviour(end?: number, step = 0): void {
  usePlayback.setState({ source: { kind: 'behaviour', index: end }, step });
}

function useChosenIndex(): number | undefined {
  return usePlayback(({ source }) => (source?.kind === 'behaviour' ? source.index : undefined));
}

/** A chosen node that no longer ends a behaviour stands for the first that passes through it. */
export function useChosenBehaviour(): { listed: Behaviour[]; chosen?: Behaviour } {
  const { simulated, folded, goal } = useBehaviours();
  const index = useChosenIndex();
  const listed = useMemo(
    () => (simulated ? listedBehaviours(simulated, folded, goal) : []),
    [simulated, folded, goal],
  );
  return useMemo(() => {
    const chosen =
      listed.find(({ end }) => end === index) ?? listed.find(({ path }) => path.includes(index ?? -1));
    return { listed, chosen: chosen ?? listed[0] };
  }, [listed, index]);
}

export function useChosenGraphState(): number {
  const count = useBehaviours(({ simulated }) => simulated?.graph?.states.length ?? 0);
  const index = useChosenIndex() ?? 0;
  return index < count ? index : 0;
}

export function goToStep(step: number): void {
  usePlayback.setState({ step });
}

export function showTest(goal: string, branch = 1): void {
  usePlayback.setState({ source: { kind: 'test', goal, branch }, step: 0 });
}

/** It opens at its last step, in which the fault shows. */
export function showFault(goal?: string, branch = 1): void {
  usePlayback.setState({ source: { kind: 'fault', goal, branch }, step: Infinity });
}

/** It opens at the step that decides. */
export function showEvidence(property?: string | null): void {
  usePlayback.setState({ source: { kind: 'evidence', property }, step: DECIDING_STEP });
}

export function showRecording(index: number): void {
  followCase(index);
  usePlayback.setState({ source: { kind: 'recording', index }, step: DECIDING_STEP, tab: 'trace' });
}

/** The position of the verdict in view. The deadlock comes after the last. */
export function chosenVerdict({ verdicts, deadlock }: Checked, source: PlaybackState['source']): number {
  const wanted = source?.kind === 'evidence' ? source.property : undefined;
  if (wanted === null && typeof deadlock === 'object') return verdicts.length;
  const named = verdicts.findIndex(({ name }) => name === wanted);
  return named >= 0
    ? named
    : Math.max(
        0,
        verdicts.findIndex(({ verdict }) => verdict === 'fails'),
      );
}

function evidenceIn(checked: Checked, source: PlaybackState['source']): Omit<Trace, 'step'> | undefined {
  const { model, verdicts, deadlock } = checked;
  const verdict = verdicts.at(chosenVerdict(checked, source));
  if (!verdict) {
    return typeof deadlock === 'object'
      ? { title: `The way to a ${nameOfEnd(model)}`, model, ...deadlock }
      : undefined;
  }
  const title = `${verdict.verdict === 'fails' ? 'Counterexample to' : 'Witness of'} ${verdict.name}`;
  return verdict.evidence && { title, model, ...verdict.evidence, isWitness: verdict.verdict === 'holds' };
}

export function showFlaw(): void {
  usePlayback.setState({ source: { kind: 'flaw' }, step: Infinity, tab: 'trace' });
}

/** The goal in view, and the position of its test if it has one. */
export function chosenTest(
  { suite }: Generated,
  source: PlaybackState['source'],
): { goal: number; test: number } {
  const wanted = source && 'branch' in source ? source : undefined;
  const goal = Math.max(
    0,
    suite.goals.findIndex(({ name }) => name === wanted?.goal),
  );
  const tests = [...suite.tests.keys()].filter((i) =>
    suite.tests[i].covers.includes(suite.goals[goal]?.name),
  );
  return { goal, test: tests[(wanted?.branch ?? 1) - 1] ?? tests[0] ?? -1 };
}

function testIn(result: Generated, source: PlaybackState['source']): Omit<Trace, 'step'> | undefined {
  const { model, flaw, suite, traces, witnesses } = result;
  if (flaw) return { title: 'The way to the error', model, steps: flaw.trace };
  const { test } = chosenTest(result, source);
  return test < 0
    ? undefined
    : { title: suite.tests[test].name, model, steps: traces[test], known: { witness: witnesses[test] } };
}

export function useTrace(): Trace | undefined {
  const { source, step, walked } = usePlayback();
  const generated = useResults((state) => state.generated);
  const checked = useVerdicts((state) => state.checked);
  const distinguished = useFaults((state) => state.distinguished);
  const trial = useFaults((state) => state.trial);
  const replayed = useRecordings((state) => state.replayed);
  const simulated = useBehaviours((state) => state.simulated);
  const { listed, chosen } = useChosenBehaviour();
  const graphState = useChosenGraphState();
  const found = useMemo((): Omit<Trace, 'step'> | undefined => {
    if (source?.kind === 'behaviour') {
      if (!simulated || !chosen) return undefined;
      const { model, graph, nodes } = simulated;
      return graph
        ? { title: `State ${graphState + 1}`, model, steps: graph.states.slice(graphState, graphState + 1) }
        : {
            title: `Behaviour ${listed.indexOf(chosen) + 1}`,
            model,
            steps: chosen.path.map((index) => nodes[index].step),
          };
    }
    if (source?.kind === 'evidence') return checked && evidenceIn(checked, source);
    if (source?.kind === 'recording') {
      if (replayed?.ran) return traceOfCase(replayed.model, replayed.ran.shown, replayed.ran.walked);
      const recording = replayed?.traces[source.index];
      return recording?.run && { title: recording.title, model: replayed!.model, ...recording.run };
    }
    if (source?.kind === 'walk') {
      return walked && { title: 'Your walk', model: walked.model, steps: walked.trace };
    }
    if (source?.kind !== 'fault') return generated && testIn(generated, source);
    if (!distinguished) return undefined;
    const own = testIn(distinguished, source);
    const isTried = trial?.of === distinguished && trial.goal === chosenTest(distinguished, source).goal;
    return own && isTried
      ? { ...own, rival: { model: trial.model, steps: trial.runs[source.branch - 1] ?? trial.runs[0] ?? [] } }
      : own;
  }, [
    source,
    walked,
    generated,
    checked,
    replayed,
    simulated,
    listed,
    chosen,
    graphState,
    distinguished,
    trial,
  ]);
  return useMemo(() => {
    if (!found?.steps.length) return undefined;
    const wanted = step === DECIDING_STEP ? (found.blame?.step ?? Infinity) : step;
    return { ...found, step: Math.min(wanted, found.steps.length - 1) };
  }, [found, step]);
}

function walkAlong(moves: HandMove[], step = moves.length - 1): void {
  usePlayback.setState({ source: { kind: 'walk' }, tab: 'trace', moves, step });
}

export function resumeWalk(): void {
  walkAlong(usePlayback.getState().moves);
}

export function restartWalk(): void {
  walkAlong(START.moves);
}

/** The move that leads to a step. */
export function moveLike(model: Model, { call, state, rules, moment }: TraceStep): HandMove {
  const action = call && model.actions[call.action];
  const nameOf = (id: number): string => model.variables[id].name;
  const directions = moment?.directions.flatMap((direction, id) =>
    direction ? [[nameOf(id), direction] as const] : [],
  );
  return {
    call: action && { name: action.name, args: namedValues(action.parameters, call.args) },
    rules: rules.map((position) => model.rules[position].name),
    values: namedValues(
      model.variables.map((variable, id) => ({ ...variable, type: moment?.types?.[id] ?? variable.type })),
      state,
    ),
    cause: moment?.cause,
    milliseconds: moment?.milliseconds,
    directions: directions && Object.fromEntries(directions),
    held: moment?.held.map(nameOf),
  };
}

/** Starts a walk with the steps of a result, up to the one in view. */
export function walkOnFrom({ model, steps, step }: Trace): void {
  // With durations, a walk takes a chain of transitions together with the move that sets it off.
  const isChained = ({ moment }: TraceStep): boolean =>
    model.timing === 'durations' && moment?.cause === 'transition';
  const whole: TraceStep[] = [];
  for (const [i, each] of steps.entries()) {
    const move = isChained(each) ? whole.pop() : undefined;
    if (!move && i > step) break;
    whole.push(move ? { ...move, state: each.state, rules: [...move.rules, ...each.rules] } : each);
  }
  walkAlong(whole.map((each) => moveLike(model, each)));
}

/** Whatever followed the step is dropped. */
export function makeMove(after: number, move: HandMove): void {
  walkAlong([...usePlayback.getState().moves.slice(0, after + 1), move]);
}

export function pinValue(step: number, name: string, value: Value): void {
  const { moves } = usePlayback.getState();
  const { [name]: _, ...others } = moves[step].values;
  walkAlong(moves.with(step, { ...moves[step], values: { [name]: value, ...others } }), step);
}

/** A walk and the chosen test go by names, and keep up with one that the model no longer has. */
export function followRename(from: string, to: string): void {
  const { mentions } = useDocument.getState().analysis.context;
  if (mentions.some(({ definition }) => definition.name.text === from)) return;
  const renamed = <T extends Value>(value: T): T | string => (value === from ? to : value);
  const within = (values: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [renamed(name), renamed(value)]));
  usePlayback.setState(({ moves, source }) => ({
    source:
      source && 'branch' in source && source.goal === from
        ? { ...source, goal: to }
        : source?.kind === 'evidence' && source.property === from
          ? { ...source, property: to }
          : source,
    moves: moves.map(({ call, values, directions, held, ...rest }) => ({
      ...rest,
      call: call && { name: renamed(call.name), args: within(call.args) },
      values: within(values),
      directions: directions && (within(directions) as typeof directions),
      held: held?.map(renamed),
    })),
  }));
}

let isWalking = false;

/** Brings the walk up to date, one request at a time, however fast the model or the scrubber moves. */
async function rewalk(): Promise<void> {
  const { moves, step, source } = usePlayback.getState();
  const { model } = useDocument.getState().analysis;
  if (isWalking || source?.kind !== 'walk' || !model) return;
  isWalking = true;
  const result = await quickWorker
    .run((jobs) => jobs.walk(model, moves, step))
    .catch((error: unknown) => notify(`Stepping failed, through no fault of the model: ${messageOf(error)}`));
  isWalking = false;
  const now = usePlayback.getState();
  if (now.moves !== moves || now.step !== step || useDocument.getState().analysis.model !== model) {
    return rewalk();
  }
  if (result) {
    usePlayback.setState({ walked: { ...result, model, at: Math.min(step, result.trace.length - 1) } });
  }
}

usePlayback.subscribe((now, before) => {
  if (now.moves !== before.moves || now.step !== before.step || now.source !== before.source) void rewalk();
});

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) usePlayback.setState(START, true);
  else if (now.analysis !== before.analysis) void rewalk();
});
