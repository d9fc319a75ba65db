import { clock } from '../jobs/control.ts';
import { stuckCallIn } from '../jobs/flaws.ts';
import { simulate, type SimulateResult, type StateGraph, witnessFor } from '../jobs/simulate.ts';
import type { Model } from '../model/model.ts';
import { countOf } from '../model/wording.ts';
import {
  type BehaviourAsJson,
  behavioursAsJson,
  behavioursOf,
  describeEndings,
  describeGraphState,
  describeRepresentatives,
  graphAsJson,
  type GraphAsJson,
} from '../suites/behaviours.ts';
import { describeDifferences } from '../suites/describe-trace.ts';
import { NO_WITNESS } from '../suites/describe.ts';
import { EXIT } from './failure.ts';
import { openModel, type OpenModel } from './open-model.ts';
import { describeCauses, describeTrace, printable } from './report.ts';
import { printMessage, printResult } from './terminal.ts';

export interface SimulateChoices {
  limit?: number;
  jumps?: number;
  newLandmarks?: boolean;
  graph?: boolean;
  witness?: boolean;
  timeout: number;
}

export type SimulateOptions = SimulateChoices & { json?: boolean };

interface Simulated extends SimulateResult {
  /** For each behaviour, if it was asked. */
  witnessed: (boolean | undefined)[];
}

export interface SimulationAsJson {
  behaviours: (BehaviourAsJson & { witnessed?: boolean })[];
  truncatedAt?: number;
  reason?: string;
  graph?: GraphAsJson;
}

const SECONDS_FOR_FLAWS = 1;

export function simulateFor({ model, report }: OpenModel, choices: SimulateChoices): Simulated {
  const result = simulate({ ...choices, model, timeoutSeconds: choices.timeout });
  report(result);
  // The tree just lacks a call that has no outcome.
  if (model.timing !== 'real-time' && !model.allowsDeadlock && !result.obstacle) {
    const flaw = stuckCallIn(model, clock(Math.min(choices.timeout / 4, SECONDS_FOR_FLAWS)));
    if (flaw) report({ warnings: [{ ...flaw.diagnostic, severity: 'warning' }] });
  }
  const witnessed = behavioursOf(result.nodes).map(({ path }) => {
    const steps = path.map((index) => result.nodes[index].step);
    return choices.witness ? witnessFor(model, steps) !== undefined : undefined;
  });
  return { ...result, witnessed };
}

export function simulationAsJson(
  model: Model,
  { nodes, graph, obstacle, truncatedAt, witnessed }: Simulated,
): SimulationAsJson {
  return {
    behaviours: behavioursAsJson(model, nodes).map((behaviour, i) => ({
      witnessed: witnessed[i],
      ...behaviour,
    })),
    truncatedAt,
    reason: obstacle?.text,
    graph: graph && graphAsJson(model, graph),
  };
}

export async function simulateCommand(path: string, options: SimulateOptions): Promise<number> {
  const opened = await openModel(path, options.timeout);
  const { model } = opened;
  const result = simulateFor(opened, options);
  const { nodes, graph, obstacle, truncatedAt, witnessed } = result;
  if (options.json) {
    printResult(JSON.stringify(simulationAsJson(model, result), null, 2));
  } else if (nodes.length > 0) {
    printResult(
      printable(graph ? describeGraph(model, graph) : describeBehaviours(model, result, witnessed)),
    );
  }

  if (result.representatives?.size) printMessage(describeRepresentatives(model, result.representatives));
  if (obstacle) printMessage([obstacle.text, ...describeCauses(obstacle.causes)].join('\n'));
  const cutAt = graph ? (graph.isTruncated ? graph.states.length : undefined) : truncatedAt;
  if (cutAt !== undefined) {
    const outlook = result.fullness ?? '--limit and --timeout allow more.';
    printMessage(
      `It is cut off at ${countOf(cutAt, 'state')}, which proves nothing about the rest. ${outlook}`,
    );
  }
  if (obstacle && !obstacle.isUndecided) return EXIT.negative;
  return obstacle || cutAt !== undefined ? EXIT.undecided : EXIT.positive;
}

function describeBehaviours(
  model: Model,
  { nodes }: SimulateResult,
  witnessed: readonly (boolean | undefined)[],
): string {
  const behaviours = behavioursOf(nodes);
  const blocks = behaviours.map(({ path, end }, i) => {
    const { ending, loop, reason } = nodes[end];
    const plausibility =
      witnessed[i] === undefined ? '' : witnessed[i] ? ', with a numeric witness' : ', with no witness';
    const head = `Behaviour ${i + 1}: ${ending}${loop === undefined ? '' : ` back to step ${loop}`}${plausibility}`;
    const why = reason
      ? [`  ${reason.text}`, ...describeCauses(reason.causes).map((line) => `  ${line}`)]
      : [];
    return [
      head,
      describeTrace(
        model,
        path.map((index) => nodes[index].step),
      ),
      ...why,
    ].join('\n');
  });
  return [
    ...blocks,
    describeEndings(behaviours.map(({ end }) => nodes[end].ending!)),
    ...(witnessed.includes(false) ? [NO_WITNESS] : []),
  ].join('\n\n');
}

function describeGraph(model: Model, graph: StateGraph): string {
  return graph.states
    .map((state, i) => `${describeGraphState(graph, i)}\n  ${describeDifferences(model, state)}`)
    .join('\n');
}
