import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { clausePlace, commaList, conjunctList, requiredPlace } from '../../language/edits/clauses.ts';
import { replace, tokenBefore } from '../../language/edits/text.ts';
import { parseExpression } from '../../language/syntax/expressions.ts';
import type { DeclarationOf } from '../../language/syntax/tree.ts';
import { succeeds } from '../canvas/commands.ts';
import { Choice, type Option } from '../shell/fields.tsx';
import { CONDITION } from './grammars.ts';
import { InjectionField } from './injection-field.tsx';
import { Field, NameField } from './parts.tsx';
import { Rows } from './rows.tsx';
import { subjectsOfRun } from './subjects.ts';

const KINDS: Option[] = [
  ['goal', 'A goal: a test should get there'],
  ['hazard', 'A hazard: it should never happen'],
];

export function GoalForm({ analysis, goal }: { analysis: Analysis; goal: DeclarationOf<'goal'> }): ReactNode {
  const file = analysis.entry;
  const shared = {
    file,
    grammar: CONDITION,
    subjects: subjectsOfRun(analysis),
  };
  return (
    <>
      <Field title="Name">
        <NameField name={goal.name} />
        <Choice
          label="Kind"
          value={goal.keyword}
          options={KINDS}
          choose={(keyword) => succeeds(() => replace(tokenBefore(file, goal.name), keyword))}
        />
      </Field>
      <Field title="Reached when">
        <Rows {...shared} list={conjunctList(file, requiredPlace(goal.target))} />
      </Field>
      <Field title="By way of" hint="Each must hold on the way, in this order.">
        <Rows
          {...shared}
          list={commaList(file, goal.via, parseExpression, clausePlace(file, 'via', goal.span.end))}
          addLabel="Add a waypoint"
        />
      </Field>
      <Field title="Assuming" hint="This holds in every state of the test.">
        <Rows
          {...shared}
          list={conjunctList(file, {
            ...clausePlace(file, 'assuming', goal.target.span.end),
            condition: goal.assuming,
          })}
          addLabel="Add an assumption"
        />
      </Field>
      <InjectionField analysis={analysis} goal={goal} />
    </>
  );
}
