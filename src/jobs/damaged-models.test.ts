import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readArchive, writeArchive } from '../formats/bundles/archive.ts';
import { convertChart } from '../formats/diagrams/convert.ts';
import { drawnMachines } from '../formats/diagrams/drawing.ts';
import { chartOfDiagram } from '../formats/diagrams/find-diagram.ts';
import { chartOfTable } from '../formats/diagrams/find-table.ts';
import { writeDot } from '../formats/diagrams/write-dot.ts';
import { writeMermaid } from '../formats/diagrams/write-mermaid.ts';
import { convertGraphWalker } from '../formats/graphwalker/convert.ts';
import { convertMealy } from '../formats/mealy/convert.ts';
import { convertNetlist } from '../formats/netlist/convert.ts';
import { readSmv } from '../formats/smv/read.ts';
import { smvCompletionsAt, smvDefinitionAt } from '../formats/smv/services.ts';
import { convertXmile } from '../formats/xmile/convert.ts';
import { logicGraphOf } from '../language/logic/read-graph.ts';
import { print } from '../language/printer/print.ts';
import { coloursOf } from '../language/services/colours.ts';
import { completionsAt } from '../language/services/complete.ts';
import { hoverAt } from '../language/services/navigate.ts';
import { analysisOf, examples, meaningOf, modelOf } from '../language/testing/models.ts';
import { isError } from '../model/diagnostic.ts';
import { unboundedIn } from '../model/queries.ts';
import { convertToSmv } from './convert.ts';
import { generate } from './generate.ts';
import { reviewSmv } from './review.ts';
import { solve } from './solve.ts';
import { expectPlaced, expectToWithstand, IS_LONG_RUN, samplesEndingIn } from './testing/damage/harness.ts';
import * as samples from './testing/damage/samples.ts';
import { inMain, MEANINGS } from './testing/smv-cases.ts';

const SECONDS_TO_SEARCH = 0.03;

/** There is a result or an error, and never both. */
function isAccepted(result, diagnostics, source) {
  expectPlaced(diagnostics, source);
  expect(diagnostics.some(isError)).toBe(result === undefined);
  return result !== undefined;
}

function searchInLongRun(model) {
  if (IS_LONG_RUN && !unboundedIn(model)) generate({ model, timeoutSeconds: SECONDS_TO_SEARCH });
}

test('damaged .tell files are refused or read, printed and written, and the editor’s services go on', () => {
  expectToWithstand([...Object.values(examples), ...samplesEndingIn('.tell')], 800, (text, { below }) => {
    const analysis = analysisOf(text);
    const { model, diagnostics, entry } = analysis;
    completionsAt(analysis, below(text.length + 1));
    hoverAt(analysis, below(text.length + 1));
    coloursOf(analysis);
    logicGraphOf(entry);
    if (!isAccepted(model, diagnostics, entry)) return false;
    expect(meaningOf(print(entry))).toBe(meaningOf(text));
    if (model.machines.length > 0) {
      [writeDot, writeMermaid].forEach((write) => write(drawnMachines(analysis)));
    }
    const smv = convertToSmv(model);
    if (isAccepted(smv.text, smv.diagnostics, entry)) {
      expect(readSmv({ path: 'written.smv', text: smv.text }).diagnostics).toEqual([]);
    }
    searchInLongRun(model);
    return true;
  });
});

test('damaged SMV files are refused or read, and the editor’s services go on', () => {
  const own = [
    readFileSync('src/examples/crossing.smv', 'utf8'),
    ...MEANINGS.map(([, text]) => inMain(text)),
  ];
  expectToWithstand([...own, ...samplesEndingIn('.smv')], 1500, (text, { below }) => {
    const source = { path: 'model.smv', text };
    smvCompletionsAt(source, below(text.length + 1));
    smvDefinitionAt(source, below(text.length + 1));
    const { model, faults, diagnostics } = readSmv(source);
    if (!isAccepted(model, diagnostics, source)) return false;
    const found = reviewSmv(model, faults, SECONDS_TO_SEARCH);
    expectPlaced(found, source);
    if (found.length === 0) searchInLongRun(model);
    return true;
  });
});

test.each([
  ['.xmile', samples.XMILE, convertXmile],
  ['.bench', samples.BENCH, convertNetlist],
  ['.dot', samples.DOT, convertMealy],
  ['.json', samples.GRAPHWALKER, (source) => convertGraphWalker([source])],
  ['.graphml', samples.GRAPHML, (source) => convertGraphWalker([source])],
  ['.mmd', samples.MERMAID, (source) => convertChart(source, chartOfDiagram)],
  ['.puml', samples.PLANTUML, (source) => convertChart(source, chartOfDiagram)],
  ['.csv', samples.TABLES, (source) => convertChart(source, chartOfTable)],
])('damaged %s files are refused, or become models without errors', (extension, own, convert) => {
  const path = `model${extension}`;
  expect(own.flatMap((text) => convert({ path, text }).diagnostics.filter(isError))).toEqual([]);
  expectToWithstand([...own, ...samplesEndingIn(extension)], 400, (text) => {
    const conversion = convert({ path, text });
    if (!isAccepted(conversion.text, conversion.diagnostics, { path, text })) return false;
    searchInLongRun(modelOf(conversion.text));
    return true;
  });
});

test('damaged QDIMACS files are refused or solved', () => {
  expectToWithstand([...samples.QDIMACS, ...samplesEndingIn('.qdimacs')], 400, (text) => {
    const source = { path: 'formula.qdimacs', text };
    const { solution, diagnostics } = solve({ source, timeoutSeconds: SECONDS_TO_SEARCH });
    return isAccepted(solution, diagnostics, source);
  });
});

test('damaged zip archives are refused or read', () => {
  const imports = [
    { importer: 'top.tell', wanted: 'a/x.tell', file: { path: 'a/x.tell', text: 'input b: bool' } },
  ];
  const archive = writeArchive({ path: 'top.tell', text: 'import "a/x.tell"\ngoal G: b', imports });
  expectToWithstand([Buffer.from(archive).toString('latin1')], 400, (text) => {
    try {
      return readArchive(Buffer.from(text, 'latin1')).length > 0;
    } catch (error) {
      expect(error.message).toMatch(/^it (is no zip archive|holds )/);
      return false;
    }
  });
});
