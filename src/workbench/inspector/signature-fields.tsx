import type { ReactNode } from 'react';
import { addParameter, type CallSyntax, changeParameter } from '../../language/edits/parameters.ts';
import type { ParsedFile } from '../../language/syntax/tree.ts';
import { succeeds, unusedName } from '../canvas/commands.ts';
import { AddButton, Field, NameField, Row } from './parts.tsx';
import { TypeFields } from './type-fields.tsx';

/** The name and the parameters of an event or an operation. */
export function SignatureFields({ file, call }: { file: ParsedFile; call: CallSyntax }): ReactNode {
  return (
    <>
      <Field title="Name">
        <NameField name={call.name} />
      </Field>
      <Field title="Parameters" hint="Tests work out which arguments they need.">
        {call.parameters.map((parameter, i) => (
          <Row key={i} remove={() => succeeds(() => changeParameter(file, call, parameter))}>
            <NameField name={parameter.name} label="Parameter name" isFirst={false} />
            <TypeFields
              file={file}
              type={parameter.type}
              change={(type) => [() => changeParameter(file, call, parameter, type)]}
            />
          </Row>
        ))}
        <AddButton
          label="Add a parameter"
          add={() => succeeds(() => addParameter(file, call, unusedName('amount'), '0..9'))}
        />
      </Field>
    </>
  );
}
