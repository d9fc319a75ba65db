import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { headingOf, rejectTooLong, textOf, unlessRefused } from '../conversion.ts';
import type { Conversion } from '../importers.ts';
import { locator } from '../locator.ts';
import { dataOf } from './data.ts';
import { graphOf } from './graph.ts';
import type { Model, Warn } from './models.ts';
import { programOf } from './moves.ts';
import { readGraphml } from './read-graphml.ts';
import { readJson } from './read-json.ts';
import { Scripts } from './scripts.ts';
import { blocksOf } from './write.ts';

/** The models of all the files become one machine, joined at their shared states. */
export function convertGraphWalker(sources: readonly SourceFile[]): Conversion {
  return unlessRefused(() => {
    const diagnostics: Diagnostic[] = [];
    const warn: Warn = ({ file, start, end, line, column }, message) =>
      diagnostics.push(warning('graphwalker', { file, start, end, line, column }, message));
    const models = sources.flatMap((source) => modelsIn(source, warn));
    const graph = graphOf(models, warn);
    const scripts = new Scripts(warn);
    const program = programOf(graph, scripts, warn);
    const blocks = blocksOf(graph, dataOf(program, scripts.variables, warn));
    const [first, ...others] = sources;
    const notes = diagnostics.map(({ message }) => `// ${message}`);
    return { text: textOf(first, [others.map(headingOf), notes, ...blocks]), diagnostics };
  });
}

function modelsIn(source: SourceFile, warn: Warn): Model[] {
  rejectTooLong(source);
  const models = /\.graphml$/i.test(source.path) ? readGraphml(source, warn) : readJson(source, warn);
  if (models.some(({ vertices }) => vertices.length > 0)) return models;
  throw problem('graphwalker', locator(source)(0), 'This file has no model with a vertex.');
}
