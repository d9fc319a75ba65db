import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { conjunctList } from '../../language/edits/clauses.ts';
import { forgetStart, initialMarksOf } from '../../language/edits/quantities.ts';
import type { EditStep } from '../../language/edits/text.ts';
import {
  changeVariable,
  formOf,
  initialValueOf,
  removeRule,
  ruleFor,
  rulePlace,
  setInitialValue,
  variablesOf,
  type VariableSyntax,
} from '../../language/edits/variables.ts';
import { parseExpression } from '../../language/syntax/expressions.ts';
import { writeName } from '../../language/syntax/lexer.ts';
import { parseFragment } from '../../language/syntax/parse.ts';
import {
  declarationsOf,
  type Expression,
  type ParsedFile,
  type TypeSyntax,
  type VariableKeyword,
} from '../../language/syntax/tree.ts';
import { succeeds } from '../canvas/commands.ts';
import { Choice, type Option } from '../shell/fields.tsx';
import { edit, useDocument } from '../store/document.ts';
import { select } from '../store/selection.ts';
import { CONDITION } from './grammars.ts';
import { Field, NameField } from './parts.tsx';
import { QuantityFields } from './quantity-fields.tsx';
import { Rows } from './rows.tsx';
import { plainestValue, subjectsIn } from './subjects.ts';
import { TypeFields } from './type-fields.tsx';
import { ValueField } from './value-field.tsx';

export const ROLES: Record<VariableKeyword, { label: string; hint: string }> = {
  output: { label: 'Output', hint: 'Tests check it.' },
  var: { label: 'Hidden', hint: 'Tests cannot see it.' },
  input: { label: 'Input', hint: 'Tests set it.' },
  uncontrolled: { label: 'Uncontrolled', hint: 'Tests see it, but cannot set it.' },
  'frozen var': { label: 'Frozen', hint: 'It is hidden and never changes.' },
};

const ROLE_OPTIONS = Object.entries(ROLES).map(
  ([keyword, { label }]) => [keyword, label] as Option<VariableKeyword>,
);

function isFree(keyword: VariableKeyword): boolean {
  return keyword === 'input' || keyword === 'uncontrolled';
}

export function VariableForm({
  analysis,
  variable,
}: {
  analysis: Analysis;
  variable: VariableSyntax;
}): ReactNode {
  const { entry: file, context } = analysis;
  const name = variable.name.text;
  const form = formOf(file, variable);
  const checked = context.variables.find((each) => each.name === name);
  const type = checked?.type;
  const finite = type?.kind === 'quantity' ? undefined : type;
  const initial = initialValueOf(file, name);
  const hasRule = ruleFor(file, name) !== undefined;
  const subjects = subjectsIn(analysis, context.root).filter(({ label }) => label !== name);

  /** A variable that leaves a shared declaration moves down, and the form stays with it. */
  function follow(): void {
    if (variable.declaration.names.length === 1) return;
    const index = variablesOf(useDocument.getState().shown.entry).findIndex(
      (each) => each.name.text === name,
    );
    select({ kind: 'variable', index });
  }

  function chooseRole(keyword: VariableKeyword): void {
    const first = isFree(keyword)
      ? undefined
      : isFree(form.keyword) && type && !hasRule
        ? plainestValue(type)
        : initial;
    const change: EditStep = () => changeVariable(file, variable, { keyword, type: form.type });
    const dropRule: EditStep = (changed) => (isFree(keyword) ? removeRule(changed, name) : []);
    if (type?.kind === 'quantity') succeeds(change);
    else succeeds(change, dropRule, (changed) => setInitialValue(changed, name, first));
    follow();
  }

  function changeType(text: string, syntax: TypeSyntax): EditStep[] {
    if (type?.kind === 'quantity') {
      const keepsItsStart =
        syntax.kind === 'quantity' &&
        initialMarksOf(file, name).every((mark) => syntax.marks.some((each) => each.name.text === mark));
      return [
        () => changeVariable(file, variable, { keyword: form.keyword, type: text }),
        (changed) => (keepsItsStart ? [] : forgetStart(changed, name)),
      ];
    }
    const losesRule = hasRule && type?.kind === 'bool';
    // What a record or an array starts as is the user's own text, and stays while its type is edited.
    const staysWhole = !type && syntax.kind === variable.declaration.type.kind;
    const refit = (value?: string): string | undefined =>
      staysWhole ? value : value && valueWithin(file, syntax, value);
    return [
      () => changeVariable(file, variable, { ...form, type: text, default: refit(form.default) }),
      (changed) => (losesRule ? removeRule(changed, name) : []),
      (changed) => setInitialValue(changed, name, refit(losesRule ? '0' : initial)),
    ];
  }

  /** The empty text stands for no value. */
  function commitWith(step: (value?: string) => ReturnType<EditStep>): (text: string) => string | undefined {
    return (text) => {
      const refusal = edit(() => step(text && parseFragment(text, parseExpression) ? text : undefined));
      follow();
      return refusal;
    };
  }

  return (
    <>
      <Field title="Name">
        <NameField name={variable.name} />
      </Field>
      <Field title="Role" hint={ROLES[form.keyword].hint}>
        <Choice label="Role" value={form.keyword} options={ROLE_OPTIONS} choose={chooseRole} />
      </Field>
      <Field title="Type">
        <TypeFields file={file} type={variable.declaration.type} change={changeType} afterwards={follow} />
      </Field>
      {type?.kind === 'quantity' && <QuantityFields file={file} name={name} type={type} />}
      {finite && form.keyword === 'input' && (
        <Field title="Default" hint="A test leaves it so unless it needs another value.">
          <ValueField
            label="Default"
            type={finite}
            value={form.default ?? ''}
            blank="none"
            commit={commitWith((value) => changeVariable(file, variable, { ...form, default: value }))}
          />
        </Field>
      )}
      {finite && !isFree(form.keyword) && !hasRule && (
        <Field title="Starts as">
          <ValueField
            label="Starts as"
            type={finite}
            value={initial ?? ''}
            blank="unknown"
            commit={commitWith((value) => setInitialValue(file, name, value))}
          />
        </Field>
      )}
      {type?.kind === 'bool' && !isFree(form.keyword) && (hasRule || !checked!.stored) && (
        <Field
          title="Is true exactly when"
          hint={hasRule ? undefined : 'Without a condition, give it values in transitions or operations.'}
        >
          <Rows
            file={file}
            list={conjunctList(file, rulePlace(file, name))}
            grammar={CONDITION}
            subjects={subjects}
          />
        </Field>
      )}
    </>
  );
}

function numberIn(expression: Expression): number {
  if (expression.kind === 'unary' && expression.op === '-') return -numberIn(expression.operand);
  return expression.kind === 'number' ? expression.value : NaN;
}

/** The value if the type has it, and otherwise the nearest that it has. */
function valueWithin(file: ParsedFile, type: TypeSyntax, value: string): string | undefined {
  if (type.kind === 'enum') {
    const values = type.values.map(({ text }) => writeName(text));
    return values.includes(value) ? value : values[0];
  }
  if (type.kind === 'range') {
    const nearest = Math.min(Math.max(Number(value) || 0, numberIn(type.low)), numberIn(type.high));
    return Number.isNaN(nearest) ? value : String(nearest);
  }
  if (type.kind !== 'named') return undefined;
  const [{ text: typeName }] = type.path;
  const declared = declarationsOf(file.declarations, 'type').find(
    ({ name, type: its }) => name.text === typeName && its.kind !== 'named',
  );
  if (declared) return valueWithin(file, declared.type, value);
  if (typeName === 'int') return /^-?\d+$/.test(value) ? value : '0';
  return typeName === 'bool' ? String(value === 'true') : undefined;
}
