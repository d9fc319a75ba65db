import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { addRow, ANY_VALUE, cellsOf, type TableSyntax } from '../../language/edits/tables.ts';
import { contains, removeStatement, sourceOf, type TextEdit } from '../../language/edits/text.ts';
import type { Span } from '../../model/diagnostic.ts';
import { succeeds } from '../canvas/commands.ts';
import { IconButton } from '../shell/controls.tsx';
import { Choice, type Option, TextField } from '../shell/fields.tsx';
import { edit } from '../store/document.ts';
import { notify } from '../store/notice.ts';
import { useReview } from '../store/review.ts';
import { AddButton } from './parts.tsx';
import { type Subject, valueOptions } from './subjects.ts';

interface Props {
  analysis: Analysis;
  table: TableSyntax;
  subjects: readonly Subject[];
}

interface Column {
  text: string;
  options?: Option[];
}

/** The rows of a table, of which a state must match one, with the gaps and overlaps that the solver has found. */
export function TableGrid({ analysis: { entry: file, context }, table, subjects }: Props): ReactNode {
  const isOwn = ({ span }: { span: Span }): boolean =>
    span.file === file.path && contains(table.span, span.start);
  const findings = useReview((state) => state.findings).filter(isOwn);
  const overlapping = new Set(findings.flatMap(({ rows }) => rows ?? []));
  const gaps = findings.flatMap(({ cells }) => (cells ? [cells] : []));
  const checked = [...context.tables.values()].find(isOwn);
  const columns = table.columns.map((column, i): Column => {
    const text = sourceOf(file, column);
    const type = subjects.find((subject) => subject.text === text)?.type ?? checked?.columns[i]?.type;
    return { text, options: type && valueOptions(type) };
  });
  const causeCount = useReview(({ layouts }) => layouts.find(isOwn)?.causeCount) ?? columns.length - 1;
  const classOf = (i: number): string | undefined => (i >= causeCount ? 'effect' : undefined);
  return (
    <>
      <div className="scroll">
        <table className="grid">
          <thead>
            <tr>
              <td />
              {columns.map(({ text }, i) => (
                <th key={i} title={text} className={classOf(i)}>
                  {text}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map((row, r) => (
              <tr key={r} className={overlapping.has(r) ? 'overlap' : undefined}>
                <td className="position">{r + 1}</td>
                {cellsOf(file, row).map((cell, i) => (
                  <td key={i} className={classOf(i)}>
                    <Cell cell={cell} column={columns[i]} row={r + 1} />
                  </td>
                ))}
                <td>
                  <IconButton
                    label={`Remove row ${r + 1}`}
                    icon={X}
                    onClick={() => succeeds(() => removeStatement(file, row))}
                  />
                </td>
              </tr>
            ))}
            {gaps.map((cells, g) => (
              <tr key={`gap ${g}`} className="gap">
                <td />
                {cells.map((cell, i) => (
                  <td key={i}>{cell ?? 'any'}</td>
                ))}
                <td className="effect" colSpan={columns.length - cells.length}>
                  no row
                </td>
                <td>
                  <IconButton
                    label={`Add a row for gap ${g + 1}`}
                    icon={Plus}
                    onClick={() => succeeds(() => addRow(file, table, cells))}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <AddButton label="Add a row" add={() => succeeds(() => addRow(file, table))} />
    </>
  );
}

function Cell({ cell, column, row }: { cell: TextEdit; column?: Column; row: number }): ReactNode {
  const field = { label: `${column?.text} in row ${row}`, value: cell.text };
  const commit = (text: string): string | undefined => edit(() => ({ ...cell, text: text || ANY_VALUE }));
  if (!column?.options) return <TextField {...field} commit={commit} />;
  const options: Option[] = [[ANY_VALUE, 'any'], ...column.options];
  // Several values in one cell are more than a list can offer.
  if (!options.some(([value]) => value === cell.text)) {
    return <TextField {...field} title={cell.text} commit={commit} />;
  }
  return <Choice {...field} options={options} choose={(text) => notify(commit(text))} />;
}
