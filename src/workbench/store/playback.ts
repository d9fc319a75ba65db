import { useMemo } from 'react';
import { create } from 'zustand';
import type { TraceStep } from '../../jobs/assemble.ts';
import type { HandMove, WalkResult } from '../../jobs/walk.ts';
import type { Model } from '../../model/model.ts';
import { namedValues } from '../../model/queries.ts';
import type { Value } from '../../model/types.ts';
import { quickWorker } from '../workers/workers.ts';
import { useDocument } from './document.ts';
import { messageOf, notify } from './notice.ts';
import { type Generated, useResults } from './results.ts';

export type ResultsTab = 'tests' | 'trace' | 'problems';

/** What the canvas, the trace and the scrubber show, and at which step. */
interface PlaybackState {
  tab: ResultsTab;
  /** Without one, it is the first test. */
  source?: { kind: 'test'; goal: string; branch: number } | { kind: 'walk' } | { kind: 'flaw' };
  step: number;
  moves: HandMove[];
  walked?: WalkResult & { model: Model; at: number };
}

export interface Trace {
  title: string;
  model: Model;
  steps: TraceStep[];
  /** Within the steps. */
  step: number;
}

const START: PlaybackState = { tab: 'tests', step: 0, moves: [{ values: {} }] };

export const usePlayback = create<PlaybackState>(() => START);

export function showTab(tab: ResultsTab): void {
  usePlayback.setState({ tab });
}

export function goToStep(step: number): void {
  usePlayback.setState({ step });
}

export function showTest(goal: string, branch = 1): void {
  usePlayback.setState({ source: { kind: 'test', goal, branch }, step: 0 });
}

export function showFlaw(): void {
  usePlayback.setState({ source: { kind: 'flaw' }, step: Infinity, tab: 'trace' });
}

/** The goal in view, and the position of its test if it has one. */
export function chosenTest(
  { suite }: Generated,
  source: PlaybackState['source'],
): { goal: number; test: number } {
  const wanted = source?.kind === 'test' ? source : undefined;
  const goal = Math.max(
    0,
    suite.goals.findIndex(({ name }) => name === wanted?.goal),
  );
  const tests = [...suite.tests.keys()].filter((i) => suite.tests[i].covers.includes(suite.goals[goal].name));
  return { goal, test: tests[(wanted?.branch ?? 1) - 1] ?? tests[0] ?? -1 };
}

export function useTrace(): Trace | undefined {
  const { source, step, walked } = usePlayback();
  const generated = useResults((state) => state.generated);
  const found = useMemo(() => {
    if (source?.kind === 'walk') {
      return walked && { title: 'Your walk', model: walked.model, steps: walked.trace };
    }
    if (!generated) return undefined;
    const { model, flaw, suite, traces } = generated;
    if (flaw) return { title: 'The way to the error', model, steps: flaw.trace };
    const { test } = chosenTest(generated, source);
    return test < 0 ? undefined : { title: suite.tests[test].name, model, steps: traces[test] };
  }, [source, walked, generated]);
  return useMemo(
    () => (found?.steps.length ? { ...found, step: Math.min(step, found.steps.length - 1) } : undefined),
    [found, step],
  );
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

/** Starts a walk with the steps of a result, up to the one in view. */
export function walkOnFrom({ model, steps, step }: Trace): void {
  const moves = steps.slice(0, step + 1).map(({ call, state, rules }): HandMove => {
    const action = call && model.actions[call.action];
    const named = action && { name: action.name, args: namedValues(action.parameters, call.args) };
    return {
      call: named,
      rules: rules.map((position) => model.rules[position].name),
      values: namedValues(model.variables, state),
    };
  });
  walkAlong(moves);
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
    source: source?.kind === 'test' ? { ...source, goal: renamed(source.goal) } : source,
    moves: moves.map(({ call, rules, values }) => ({
      call: call && { name: renamed(call.name), args: within(call.args) },
      rules,
      values: within(values),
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
