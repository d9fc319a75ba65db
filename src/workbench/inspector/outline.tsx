import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { constraintsOf } from '../../language/edits/relations.ts';
import { removeStatement, sourceOf } from '../../language/edits/text.ts';
import { variablesOf } from '../../language/edits/variables.ts';
import { declarationsOf } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import { countOf, withCommas } from '../../model/wording.ts';
import { succeeds } from '../canvas/commands.ts';
import { MappingEntry } from '../mapping/mapping-dialog.tsx';
import { OutcomeMark } from '../results/outcome-mark.tsx';
import type { Command } from '../shell/command.ts';
import { showFault, showTab } from '../store/playback.ts';
import { useIsStale, useResults } from '../store/results.ts';
import { reveal, select, showRefinement } from '../store/selection.ts';
import { ADD } from './additions.ts';
import { AddButton, Entry, Field, Row } from './parts.tsx';
import { ROLES } from './variable-form.tsx';

const MOST_LISTED = 200;

function Addition({ command }: { command: Command }): ReactNode {
  return <AddButton label={command.label} add={command.run} />;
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
  const variables = variablesOf(file);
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
        <Addition command={ADD.goal} />
      </Field>
      <Field title="Properties">
        {declarationsOf(file.declarations, 'property').map(({ name, keyword }, index) => (
          <Entry key={index} name={name?.text ?? keyword} open={() => select({ kind: 'property', index })}>
            {keyword} {name && markFor(name.text)}
          </Entry>
        ))}
        <Addition command={ADD.property} />
      </Field>
      <Field title="Variables">
        {variables.slice(0, MOST_LISTED).map(({ name, declaration }, index) => (
          <Entry key={index} name={name.text} open={() => select({ kind: 'variable', index })}>
            {ROLES[declaration.keyword].label.toLowerCase()}, {sourceOf(file, declaration.type)}
          </Entry>
        ))}
        {variables.length > MOST_LISTED && (
          <small>And {withCommas(variables.length - MOST_LISTED)} more, in the text.</small>
        )}
        <Addition command={ADD.variable} />
      </Field>
      <Field title="Events">
        {calls('event')}
        <Addition command={ADD.event} />
      </Field>
      <Field title="Operations">
        {calls('operation')}
        <Addition command={ADD.operation} />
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
