import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import {
  conditionsOf,
  effectsOf,
  nextPrecondition,
  type OperationSyntax,
  preconditionsOf,
} from '../../language/edits/operations.ts';
import { CONDITION, EFFECT, POST_CONDITION } from './grammars.ts';
import { Field } from './parts.tsx';
import { ResultFields } from './result-fields.tsx';
import { Rows } from './rows.tsx';
import { SignatureFields } from './signature-fields.tsx';
import { beforeAndAfter, resultsOf, subjectsIn, withRates } from './subjects.ts';

interface Props {
  analysis: Analysis;
  operation: OperationSyntax;
}

export function OperationForm({ analysis, operation }: Props): ReactNode {
  const { entry: file, context } = analysis;
  const subjects = subjectsIn(analysis, context.root, operation.name.text);
  const results = resultsOf(analysis, operation.name.text);
  const ensures = conditionsOf(file, operation, 'ensures');
  const conditions = { file, grammar: CONDITION, subjects: withRates(subjects) };
  const mayRefuse = operation.results.length > 0 || operation.requires.some(({ otherwise }) => otherwise);
  return (
    <>
      <SignatureFields file={file} call={operation} />
      <ResultFields analysis={analysis} operation={operation} />
      {mayRefuse ? (
        <Field
          title="Requires"
          hint="They are tried in order. Where one fails, the call gives its ‘else’ results and changes nothing. Without those, no test calls it there."
        >
          {preconditionsOf(file, operation).map(({ conditions: list, otherwise }, i) => (
            <fieldset key={i} className="precondition" aria-label={`Pre-condition ${i + 1}`}>
              <Rows {...conditions} list={list} />
              <fieldset aria-label="Else">
                {otherwise.items.length > 0 && <small>else</small>}
                <Rows
                  file={file}
                  list={otherwise}
                  grammar={EFFECT}
                  subjects={results}
                  addLabel="Add a result for when it fails"
                  lackOfSubjects="It needs a result that is not fresh."
                />
              </fieldset>
            </fieldset>
          ))}
          <Rows {...conditions} list={nextPrecondition(file, operation)} addLabel="Add a pre-condition" />
        </Field>
      ) : (
        <Field title="Requires" hint="A test calls it only when all of this holds.">
          <Rows {...conditions} list={conditionsOf(file, operation, 'requires')} />
        </Field>
      )}
      <Field title="Does">
        <Rows
          file={file}
          list={effectsOf(file, operation)}
          grammar={EFFECT}
          subjects={[...results, ...subjects]}
        />
      </Field>
      <Field
        title="Ensures"
        hint="The system may choose any outcome that fits. On the right, a variable’s name stands for its value before the call."
      >
        <Rows
          file={file}
          list={ensures}
          grammar={POST_CONDITION}
          subjects={[...results, ...beforeAndAfter(subjects)]}
        />
      </Field>
    </>
  );
}
