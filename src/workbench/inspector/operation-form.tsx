import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { conditionsOf, effectsOf, type OperationSyntax } from '../../language/edits/operations.ts';
import { CONDITION, EFFECT, POST_CONDITION } from './grammars.ts';
import { Field } from './parts.tsx';
import { Rows } from './rows.tsx';
import { SignatureFields } from './signature-fields.tsx';
import { beforeAndAfter, subjectsIn, withRates } from './subjects.ts';

interface Props {
  analysis: Analysis;
  operation: OperationSyntax;
}

export function OperationForm({ analysis, operation }: Props): ReactNode {
  const { entry: file, context } = analysis;
  const subjects = subjectsIn(analysis, context.root, operation.name.text);
  const requires = conditionsOf(file, operation, 'requires');
  const ensures = conditionsOf(file, operation, 'ensures');
  return (
    <>
      <SignatureFields file={file} call={operation} />
      <Field title="Requires" hint="A test calls it only when all of this holds.">
        <Rows file={file} list={requires} grammar={CONDITION} subjects={withRates(subjects)} />
      </Field>
      <Field title="Does">
        <Rows file={file} list={effectsOf(file, operation)} grammar={EFFECT} subjects={subjects} />
      </Field>
      <Field
        title="Ensures"
        hint="The system may choose any outcome that fits. On the right, a variable’s name stands for its value before the call."
      >
        <Rows file={file} list={ensures} grammar={POST_CONDITION} subjects={beforeAndAfter(subjects)} />
      </Field>
    </>
  );
}
