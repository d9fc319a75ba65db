import { simulate, type SimulateResult, type StateGraph, witnessFor } from '../jobs/simulate.ts';
import type { Model } from '../model/model.ts';
import { countOf } from '../model/wording.ts';
import {
  behavioursAsJson,
  behavioursOf,
  describeEndings,
  describeGraphState,
  graphAsJson,
} from '../suites/behaviours.ts';
import { describeDifferences } from '../suites/describe-trace.ts';
import { NO_WITNESS } from '../suites/describe.ts';
import { EXIT } from './failure.ts';
import { describeCauses, describeTrace, printable } from './report.ts';
import { openModel } from './open-model.ts';
import { printMessage, printResult } from './terminal.ts';

export interface SimulateOptions {
  limit?: number;
  jumps?: number;
  newLandmarks?: boolean;
  graph?: boolean;
  witness?: boolean;
  json?: boolean;
  timeout: number;
}

export async function simulateCommand(path: string, options: SimulateOptions): Promise<number> {
  const { model, report } = await openModel(path, options.timeout);
  const result = simulate({ ...options, model, timeoutSeconds: options.timeout });
  const { nodes, graph, obstacle, truncatedAt } = result;
  report(result);
  const witnessed = behavioursOf(nodes).map((behaviour) =>
    options.witness
      ? witnessFor(
          model,
          behaviour.path.map((index) => nodes[index].step),
        ) !== undefined
      : undefined,
  );

  if (options.json) {
    const behaviours = behavioursAsJson(model, nodes).map((behaviour, i) => ({
      witnessed: witnessed[i],
      ...behaviour,
    }));
    printResult(
      JSON.stringify(
        { behaviours, truncatedAt, reason: obstacle?.text, graph: graph && graphAsJson(model, graph) },
        null,
        2,
      ),
    );
  } else if (nodes.length > 0) {
    printResult(
      printable(graph ? describeGraph(model, graph) : describeBehaviours(model, result, witnessed)),
    );
  }

  if (obstacle) printMessage([obstacle.text, ...describeCauses(obstacle.causes)].join('\n'));
  const cutAt = graph ? (graph.isTruncated ? graph.states.length : undefined) : truncatedAt;
  if (cutAt !== undefined) {
    printMessage(
      `It is cut off at ${countOf(cutAt, 'state')}, which proves nothing about the rest. --limit and --timeout allow more.`,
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
