import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import {
  bareSourceOf,
  type ConditionPlace,
  conjunctList,
  requiredPlace,
} from '../../language/edits/clauses.ts';
import { replace, sourceOf } from '../../language/edits/text.ts';
import type { DeclarationOf, Expression } from '../../language/syntax/tree.ts';
import { succeeds } from '../canvas/commands.ts';
import { Choice, type Option, TextField } from '../shell/fields.tsx';
import { edit } from '../store/document.ts';
import { CONDITION } from './grammars.ts';
import { Field, NameField } from './parts.tsx';
import { Rows } from './rows.tsx';
import { subjectsOfRun } from './subjects.ts';

type PropertySyntax = DeclarationOf<'property'>;

const LOGICS: Option[] = [
  ['invariant', 'An invariant: in every state'],
  ['ltl', 'LTL: on every run'],
  ['ctl', 'CTL: on the tree of runs'],
];

const TIMINGS: Record<string, Option[] | undefined> = {
  ltl: [
    ['', 'in the same state'],
    ['X', 'after the next step'],
    ['F', 'sooner or later'],
  ],
  ctl: [
    ['', 'in the same state'],
    ['AX', 'after the next step'],
    ['AF', 'sooner or later'],
    ['EF', 'it can still come about'],
  ],
};

interface Template {
  assumption: Expression;
  timing: string;
  /** With its timing. */
  consequence: Expression;
  expectation: Expression;
}

function isPlain(expression: Expression): boolean {
  if (expression.kind === 'logic') return expression.operands.every(isPlain);
  return expression.kind !== 'temporal';
}

/** The parts of `G (assumption -> X expectation)` and its like. */
function templateOf({ keyword, formula }: PropertySyntax): Template | undefined {
  const isAlways = formula.kind === 'temporal' && (formula.op === 'G' || formula.op === 'AG');
  const body = keyword === 'invariant' ? formula : isAlways ? formula.operands[0] : undefined;
  if (body?.kind !== 'binary' || body.op !== '->') return undefined;
  const { left: assumption, right: consequence } = body;
  const isTimed = consequence.kind === 'temporal' && TIMINGS[keyword]?.some(([op]) => op === consequence.op);
  const expectation = isTimed ? consequence.operands[0] : consequence;
  const timing = isTimed ? consequence.op : '';
  return isPlain(assumption) && isPlain(expectation)
    ? { assumption, timing, consequence, expectation }
    : undefined;
}

export function PropertyForm({
  analysis,
  property,
}: {
  analysis: Analysis;
  property: PropertySyntax;
}): ReactNode {
  const file = analysis.entry;
  const { name, keyword, formula } = property;
  const template = templateOf(property);
  const timings = TIMINGS[keyword];
  const shared = {
    file,
    grammar: CONDITION,
    subjects: subjectsOfRun(analysis),
  };

  function retime({ consequence, expectation }: Template, timing: string): void {
    succeeds(() => replace(consequence, `${timing} (${bareSourceOf(file, expectation)})`.trimStart()));
  }
  return (
    <>
      {name && (
        <Field title="Name" hint={LOGICS.find(([each]) => each === keyword)?.[1]}>
          <NameField name={name} />
        </Field>
      )}
      {template && (
        <>
          <Field title="Whenever" hint="Each way of making this true gets a test.">
            <Rows {...shared} list={conjunctList(file, requiredPlace(template.assumption))} />
          </Field>
          <Field title="Then">
            {timings && (
              <Choice
                label="When"
                value={template.timing}
                options={timings}
                choose={(timing) => retime(template, timing)}
              />
            )}
            <Rows
              {...shared}
              list={conjunctList(file, expectationPlace(template))}
              addLabel="Add an expectation"
            />
          </Field>
        </>
      )}
      <Field
        title="As a formula"
        hint={keyword === 'fair' ? 'Only runs on which this holds again and again count.' : undefined}
      >
        <TextField
          className="code"
          label="Formula"
          value={sourceOf(file, formula)}
          commit={(text) => edit(() => replace(formula, text))}
        />
      </Field>
    </>
  );
}

/** Under a temporal operator, it keeps its brackets. */
function expectationPlace({ expectation, timing }: Template): ConditionPlace {
  const place = requiredPlace(expectation);
  return timing ? { ...place, isOperand: true, create: (text) => place.create(`(${text})`) } : place;
}
