import type { GenerateResult } from '../jobs/assemble.ts';
import {
  type DecisionTable,
  describePair,
  isPairGoal,
  summarisePairs,
  type TableRow,
} from '../suites/decision-table.ts';
import { outcomeOf } from '../suites/suite.ts';
import { describeCauses, MARKS } from './report.ts';

/** A wider table is continued below, so that a terminal does not wrap its rows. */
const WIDEST_LINE = 110;
const FEWEST_COLUMNS_IN_A_BLOCK = 10;

export function describeDecisionTable({ suite, places }: GenerateResult, table: DecisionTable): string {
  const pairs = suite.goals.filter(isPairGoal).map(({ pair }) => pair);
  const lines = suite.goals.flatMap((goal, i) => {
    if (!isPairGoal(goal)) return [];
    const head = `${MARKS[outcomeOf(goal)]} ${goal.name}: ${describePair(goal.pair)}`;
    const details = goal.status === 'covered' ? [] : [goal.reason!, ...describeCauses(places[i].causes)];
    return [head, ...details.map((line) => `  ${line}`)];
  });
  const legend = pairs.some(({ companions }) => companions)
    ? '\n‘With’ names the causes that the constraints force to change too. By themselves, they would not change the effect.'
    : '';
  return [...blocksOf(table), lines.join('\n'), summarisePairs(pairs, table.columnCount) + legend].join(
    '\n\n',
  );
}

function blocksOf({ causes, effects, columnCount }: DecisionTable): string[] {
  const nameWidth = [...causes, ...effects].reduce((most, { name }) => Math.max(most, name.length), 5) + 2;
  const cellWidth = String(columnCount).length + 1;
  const perBlock = Math.max(FEWEST_COLUMNS_IN_A_BLOCK, Math.floor((WIDEST_LINE - nameWidth) / cellWidth));
  const line = (title: string, cells: string[]): string =>
    `${title.padEnd(nameWidth)} ${cells.map((cell) => cell.padStart(cellWidth)).join('')}`;
  const numbers = Array.from({ length: columnCount }, (_, i) => String(i + 1));
  return Array.from({ length: Math.ceil(columnCount / perBlock) }, (_, block) => {
    const part = <T>(cells: T[]): T[] => cells.slice(block * perBlock, (block + 1) * perBlock);
    const row = ({ name, values }: TableRow): string =>
      line(
        `  ${name}`,
        part(values).map((value) => (value ? 'T' : 'F')),
      );
    return [line('Causes', part(numbers)), ...causes.map(row), 'Effects', ...effects.map(row)].join('\n');
  });
}
