import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { freshName } from '../../language/edits/declarations.ts';
import type { OperationSyntax } from '../../language/edits/operations.ts';
import { addResult, changeResult } from '../../language/edits/parameters.ts';
import { sourceOf } from '../../language/edits/text.ts';
import type { Parameter } from '../../language/syntax/tree.ts';
import { succeeds } from '../canvas/commands.ts';
import { Switch } from '../shell/fields.tsx';
import { AddButton, Field, NameField, Row } from './parts.tsx';
import { handleBehind, TypeFields } from './type-fields.tsx';

interface Props {
  analysis: Analysis;
  operation: OperationSyntax;
}

export function ResultFields({ analysis: { entry: file, context }, operation }: Props): ReactNode {
  const { parameters, results } = operation;

  function add(): void {
    // Other operations may have a result of the same name.
    const taken = [...parameters, ...results, ...context.root.visible('value')].map(({ name }) => name.text);
    succeeds(() => addResult(file, operation, freshName('result', taken), 'bool'));
  }

  function setFresh(result: Parameter, isFresh: boolean): void {
    const type = `${isFresh ? 'fresh ' : ''}${sourceOf(file, result.type)}`;
    succeeds(() => changeResult(file, operation, result, type));
  }

  return (
    <Field title="Results">
      {results.map((result, i) => (
        <Row key={i} remove={() => succeeds(() => changeResult(file, operation, result))}>
          <NameField name={result.name} label="Result name" isFirst={false} />
          <TypeFields
            file={file}
            type={result.type}
            change={(type) => [() => changeResult(file, operation, result, type)]}
          />
          {(result.isFresh === true || handleBehind(file, result.type)) && (
            <Switch
              label="Fresh: each call makes a new one"
              isOn={result.isFresh === true}
              change={(isOn) => setFresh(result, isOn)}
            />
          )}
        </Row>
      ))}
      <AddButton label="Add a result" add={add} />
    </Field>
  );
}
