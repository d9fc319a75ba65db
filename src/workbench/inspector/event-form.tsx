import type { ReactNode } from 'react';
import { addParameter, changeParameter, type EventSyntax } from '../../language/edits/events.ts';
import type { ParsedFile } from '../../language/syntax/tree.ts';
import { succeeds, unusedName } from '../canvas/commands.ts';
import { AddButton, Field, NameField, Row } from './parts.tsx';
import { TypeFields } from './type-fields.tsx';

export function EventForm({ file, event }: { file: ParsedFile; event: EventSyntax }): ReactNode {
  return (
    <>
      <Field title="Name">
        <NameField name={event.name} />
      </Field>
      <Field title="Parameters" hint="Tests work out which arguments they need.">
        {event.parameters.map((parameter, i) => (
          <Row key={i} remove={() => succeeds(() => changeParameter(file, event, parameter))}>
            <NameField name={parameter.name} label="Parameter name" isFirst={false} />
            <TypeFields
              file={file}
              type={parameter.type}
              change={(type) => [() => changeParameter(file, event, parameter, type)]}
            />
          </Row>
        ))}
        <AddButton
          label="Add a parameter"
          add={() => succeeds(() => addParameter(event, unusedName('amount'), '0..9'))}
        />
      </Field>
    </>
  );
}
