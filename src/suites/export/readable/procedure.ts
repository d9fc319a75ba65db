import { countOf } from '../../../model/wording.ts';
import type { SuiteGoal } from '../../suite.ts';
import { type ExportedFile, fileOf, GENERATED } from '../file.ts';
import { indent } from '../naming.ts';
import type { Bundle, TracedScript } from './bundle.ts';
import { ProcedureSteps } from './procedure-steps.ts';
import { Wording } from './wording.ts';

const STYLE = `@page { margin: 15mm; @bottom-right { content: counter(page) " / " counter(pages); font: 9pt sans-serif; } }
body { font: 10pt/1.35 system-ui, sans-serif; max-width: 190mm; margin: 0 auto; color: #000; background: #fff; }
h2 { margin: 1.6em 0 0.4em; font-size: 13pt; }
h2, h2 ~ p { break-after: avoid; }
h1, h2, p, td { overflow-wrap: anywhere; white-space: pre-wrap; }
p { margin: 0.3em 0; }
a { color: inherit; }
table { width: 100%; margin: 0.6em 0; border-collapse: collapse; }
th, td { padding: 3pt 5pt; border: 0.5pt solid #777; text-align: left; vertical-align: top; }
th { background: #eee; }
tr { break-inside: avoid; }
td div + div { margin-top: 2pt; }
.form td { height: 2.2em; }
.form, .steps { table-layout: fixed; }
.steps th:nth-child(1) { width: 7%; }
.steps th:nth-child(5) { width: 3%; }
.steps th:nth-child(4) { width: 16%; }
.matrix th:nth-child(1) { width: 20%; }
.matrix th:nth-child(3), .matrix th:nth-child(4) { width: 22%; }
.verdict { break-before: avoid; }
.gap { font-weight: bold; }
@media print { section { break-before: page; } }`;

const BOX = '☐';

/** One file to print, with nothing to load and no script. */
export function procedureFiles(bundle: Bundle): ExportedFile[] {
  const { modelName, contract, scripts, omissions } = bundle;
  const wording = new Wording(contract);
  const title = escaped(`Test procedure: ${modelName}`);
  const lines = [
    `<!doctype html><!-- ${GENERATED} -->`,
    '<html lang="en">',
    '<meta charset="utf-8">',
    `<title>${title}</title>`,
    '<style>',
    STYLE,
    '</style>',
    `<h1>${title}</h1>`,
    ...table('form', ['System and version', 'Tester', 'Date', 'Signature'], [['', '', '', '']]),
    paragraph(`${countOf(scripts.length, 'test')}. A test fails at the first expectation that is not met.`),
    ...omissions.map(paragraph),
    ...matrix(bundle),
    ...scripts.flatMap((script, i) => section(script, idOf(i), wording)),
    '</html>',
  ];
  return [fileOf(`${modelName}.procedure.html`, lines)];
}

function idOf(position: number): string {
  return `T${position + 1}`;
}

/** A row for each requirement and goal, so that it fits a page however many tests there are. */
function matrix({ suite: { goals }, scripts }: Bundle): string[] {
  const links = new Map(goals.map(({ name }) => [name, [] as string[]]));
  for (const [i, { covers }] of scripts.entries()) {
    for (const goal of covers) links.get(goal)!.push(`<a href="#${idOf(i)}">${idOf(i)}</a>`);
  }
  const cellsOf = (goal: SuiteGoal): string[] => {
    const tests = links.get(goal.name)!;
    const name = escaped(goal.name);
    return tests.length > 0
      ? [name, tests.join(', '), `${BOX} pass  ${BOX} fail`]
      : [name, `<span class="gap">No test.</span> ${escaped(whyUntested(goal))}`, ''];
  };
  const tagged = goals
    .flatMap((goal) => (goal.requirements ?? []).map((requirement) => ({ requirement, goal })))
    .sort((a, b) => a.requirement.localeCompare(b.requirement, 'en', { numeric: true }));
  const rows = [
    ...tagged.map(({ requirement, goal }) => [escaped(requirement), ...cellsOf(goal)]),
    ...goals.filter(({ requirements }) => !requirements?.length).map((goal) => ['–', ...cellsOf(goal)]),
  ];
  return [
    '<h2>Requirements matrix</h2>',
    ...table('matrix', ['Requirement', 'Goal', 'Tests', 'Result'], rows),
  ];
}

function whyUntested({ status, reason = '' }: SuiteGoal): string {
  if (status === 'covered') return 'It is covered only in the abstract.';
  return `It is ${status}. ${reason}`.trimEnd();
}

function section({ name, notes, statements }: TracedScript, id: string, wording: Wording): string[] {
  const steps = new ProcedureSteps(wording).write(statements, 'Start with a fresh system.');
  const sentences = (texts: readonly string[]): string =>
    texts.map((text) => `<div>${escaped(text)}</div>`).join('');
  const rows = steps.map(({ number, actions, checks }) => [
    number,
    sentences(actions),
    sentences(checks),
    '',
    BOX,
  ]);
  const body = [
    `<h2>${id}: ${escaped(name)}</h2>`,
    ...notes.map(paragraph),
    ...table('steps', ['Step', 'Action', 'Expected', 'Observed', 'OK'], rows),
    `<p class="verdict">Verdict:  ${BOX} pass   ${BOX} fail   ${BOX} inconclusive</p>`,
  ];
  return [`<section id="${id}">`, ...indent(body, '  '), '</section>'];
}

/** The cells are markup. */
function table(className: string, headings: readonly string[], rows: readonly string[][]): string[] {
  const row = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  return [
    `<table class="${className}">`,
    `  <thead>${row('th', headings)}</thead>`,
    ...rows.map((cells) => `  ${row('td', cells)}`),
    '</table>',
  ];
}

function paragraph(text: string): string {
  return `<p>${escaped(text)}</p>`;
}

/** For the content of an element. No name is ever put into an attribute. */
function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
