import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { addRow, ANY_VALUE, cellsOf, type TableSyntax } from '../../language/edits/tables.ts';
import { removeStatement, sourceOf } from '../../language/edits/text.ts';
import type { ParsedFile } from '../../language/syntax/tree.ts';
import { succeeds } from '../canvas/commands.ts';
import { IconButton } from '../shell/controls.tsx';
import { Choice, TextField } from '../shell/fields.tsx';
import { edit } from '../store/document.ts';
import { notify } from '../store/notice.ts';
import { AddButton } from './parts.tsx';
import { type Subject, valueOptions } from './subjects.ts';

interface Props {
  file: ParsedFile;
  table: TableSyntax;
  subjects: readonly Subject[];
}

/** The rows of a table. A state must match one of them. */
export function TableGrid({ file, table, subjects }: Props): ReactNode {
  const columns = table.columns.map((column) => {
    const text = sourceOf(file, column);
    const type = subjects.find((subject) => subject.text === text)?.type;
    return { text, options: type && valueOptions(type) };
  });
  return (
    <>
      <div className="scroll">
        <table className="grid">
          <thead>
            <tr>
              {columns.map(({ text }, i) => (
                <th key={i} title={text}>
                  {text}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map((row, r) => (
              <tr key={r}>
                {cellsOf(file, row).map((cell, i) => {
                  const field = { label: `${columns[i]?.text} in row ${r + 1}`, value: cell.text };
                  const options = columns[i]?.options;
                  const commit = (text: string): string | undefined =>
                    edit(() => ({ ...cell, text: text || ANY_VALUE }));
                  return (
                    <td key={i}>
                      {options ? (
                        <Choice
                          {...field}
                          options={[[ANY_VALUE, 'any'], ...options]}
                          choose={(text) => notify(commit(text))}
                        />
                      ) : (
                        <TextField {...field} commit={commit} />
                      )}
                    </td>
                  );
                })}
                <td>
                  <IconButton
                    label={`Remove row ${r + 1}`}
                    icon={X}
                    onClick={() => succeeds(() => removeStatement(file, row))}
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
