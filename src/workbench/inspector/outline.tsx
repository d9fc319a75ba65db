import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { addDeclaration } from '../../language/edits/declarations.ts';
import { writeOperation } from '../../language/edits/operations.ts';
import { constraintsOf } from '../../language/edits/relations.ts';
import { removeStatement, sourceOf } from '../../language/edits/text.ts';
import { addVariable, setInitialValue, variablesOf } from '../../language/edits/variables.ts';
import { declarationsOf } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import { countOf } from '../../model/wording.ts';
import { succeeds, unusedName } from '../canvas/commands.ts';
import { MappingEntry } from '../mapping/mapping-dialog.tsx';
import { OutcomeMark } from '../results/outcome-mark.tsx';
import { useDocument } from '../store/document.ts';
import { showEvidence, showFault, showTab, showTest } from '../store/playback.ts';
import { useIsStale, useResults } from '../store/results.ts';
import { reveal, select, showRefinement } from '../store/selection.ts';
import { AddButton, Entry, Field, Row } from './parts.tsx';
import { ROLES } from './variable-form.tsx';

function newVariable(): void {
  const name = unusedName('variable');
  if (
    !succeeds(
      (file) => addVariable(file, name, { keyword: 'output', type: 'bool' }),
      (file) => setInitialValue(file, name, 'false'),
    )
  ) {
    return;
  }
  select({ kind: 'variable', index: variablesOf(useDocument.getState().shown.entry).length - 1 }, true);
}

function newDeclaration(kind: 'event' | 'operation' | 'goal' | 'property', text: string): void {
  if (!succeeds((file) => addDeclaration(file, kind, text))) return;
  select(
    { kind, index: declarationsOf(useDocument.getState().shown.entry.declarations, kind).length - 1 },
    true,
  );
}

function openFault(name: string, span: Span): void {
  reveal(span);
  showFault(name);
  showTab('faults');
}

/** What the model declares beside its machines. */
export function Outline({ analysis: { entry: file } }: { analysis: Analysis }): ReactNode {
  const isStale = useIsStale();
  const answers = useResults(({ generated }) => generated?.suite.goals);
  const markFor = (name: string): ReactNode => {
    const goal = answers?.find((each) => each.name === name);
    return goal && !isStale && <OutcomeMark goal={goal} />;
  };
  const kept = declarationsOf(file.declarations, 'test');
  const tables = constraintsOf(file).flatMap(({ declaration: { label, body } }, index) => {
    if (body.kind !== 'table') return [];
    const title = label?.at(-1)?.text ?? sourceOf(file, body.columns.at(-1)!);
    return (
      <Entry key={index} name={title} open={() => select({ kind: 'relation', index })}>
        {countOf(body.rows.length, 'row')}
      </Entry>
    );
  });
  const faults = declarationsOf(file.declarations, 'fault');
  const calls = (kind: 'event' | 'operation'): ReactNode =>
    declarationsOf(file.declarations, kind).map(({ name, parameters }, index) => (
      <Entry key={index} name={name.text} open={() => select({ kind, index })}>
        {parameters.map((parameter) => parameter.name.text).join(', ')}
      </Entry>
    ));
  return (
    <>
      <Field title="Goals">
        {declarationsOf(file.declarations, 'goal').map(({ name }, index) => (
          <Entry key={index} name={name.text} open={() => select({ kind: 'goal', index })}>
            {markFor(name.text)}
          </Entry>
        ))}
        <AddButton label="Add a goal" add={addGoal} />
      </Field>
      <Field title="Properties">
        {declarationsOf(file.declarations, 'property').map(({ name, keyword }, index) => (
          <Entry key={index} name={name?.text ?? keyword} open={() => select({ kind: 'property', index })}>
            {keyword} {name && markFor(name.text)}
          </Entry>
        ))}
        <AddButton label="Add a property" add={addProperty} />
      </Field>
      <Field title="Variables">
        {variablesOf(file).map(({ name, declaration }, index) => (
          <Entry key={index} name={name.text} open={() => select({ kind: 'variable', index })}>
            {ROLES[declaration.keyword].label.toLowerCase()}, {sourceOf(file, declaration.type)}
          </Entry>
        ))}
        <AddButton label="Add a variable" add={newVariable} />
      </Field>
      <Field title="Events">
        {calls('event')}
        <AddButton label="Add an event" add={() => newDeclaration('event', `event ${unusedName('Event')}`)} />
      </Field>
      <Field title="Operations">
        {calls('operation')}
        <AddButton
          label="Add an operation"
          add={() => newDeclaration('operation', writeOperation(unusedName('Operation')))}
        />
      </Field>
      <Field title="In real tests">
        <Entry name="Refinement" open={showRefinement}>
          numbers and durations
        </Entry>
        <MappingEntry />
      </Field>
      {tables.length > 0 && <Field title="Tables">{tables}</Field>}
      {kept.length > 0 && (
        <Field title="Kept tests">
          {kept.map((test, i) => (
            <Row key={i} remove={() => succeeds(() => removeStatement(file, test))}>
              <Entry name={test.name.text} open={() => reveal(test.span)}>
                {test.review?.verdict} {markFor(test.name.text)}
              </Entry>
            </Row>
          ))}
        </Field>
      )}
      {faults.length > 0 && (
        <Field title="Faults">
          {faults.map(({ name, span }, i) => (
            <Entry key={i} name={name.text} open={() => openFault(name.text, span)} />
          ))}
        </Field>
      )}
    </>
  );
}

export function addGoal(): void {
  const name = unusedName('Goal');
  newDeclaration('goal', `goal ${name}: true`);
  showTest(name);
  showTab('tests');
}

/** With quantities, only invariants are checked. */
export function addProperty(): void {
  const name = unusedName('Property');
  const isTimed = useDocument.getState().shown.context.timing === 'real-time';
  newDeclaration('property', isTimed ? `invariant ${name}: true -> true` : `ltl ${name}: G (true -> X true)`);
  showEvidence(name);
  showTab('properties');
}
