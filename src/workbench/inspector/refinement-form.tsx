import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { setEntry, setUnit, type Subject } from '../../language/edits/refinements.ts';
import { writeBase, writeValue } from '../../language/printer/names.ts';
import type { Model, Variable } from '../../model/model.ts';
import { isLandmark, numberOf } from '../../model/quantity.ts';
import { idsWhere, isHandle } from '../../model/queries.ts';
import { refinementOf } from '../../model/refinement.ts';
import { everyCode, type ScalarType, type Value, valueOf } from '../../model/types.ts';
import { describeDuration } from '../../model/wording.ts';
import { TextField } from '../shell/fields.tsx';
import { editSoundly } from '../store/document.ts';
import { Field } from './parts.tsx';

const MOST_VALUES = 24;

const SETTINGS = {
  tolerance: { label: 'Tolerance', usual: '1 % of the span' },
  within: { label: 'Changes within', usual: 'no deadline' },
  every: { label: 'Read every', usual: 'as needed' },
} as const;

type Setting = keyof typeof SETTINGS;

/** Without quantities, a test reads each output exactly, at once, unless it is told otherwise. */
const USUAL_WITHOUT_QUANTITIES: Record<Setting, string> = {
  tolerance: 'exact',
  within: 'at once',
  every: 'as needed',
};

function isNumber({ kind }: ScalarType): boolean {
  return kind === 'range' || kind === 'int';
}

function hasNamedValues(type: ScalarType): boolean {
  return !isNumber(type) && !isHandle(type);
}

function settingsFor({ timing }: Model, { role, type, result }: Variable): Setting[] {
  if (type.kind === 'quantity') return role === 'input' ? ['within'] : ['tolerance', 'within', 'every'];
  if (role !== 'output' || timing === 'real-time') return [];
  // A result comes with its call, so it is never waited for.
  const delays: Setting[] = result ? [] : ['within', 'every'];
  return isNumber(type) ? ['tolerance', ...delays] : delays;
}

/** What stands for each value of the model in a real test, and how long it lasts. */
export function RefinementForm({ analysis }: { analysis: Analysis }): ReactNode {
  const { model } = analysis;
  if (!model) return <p className="note">The refinement shows once the model has no errors.</p>;
  const ids = idsWhere(
    model,
    (variable) =>
      variable.role !== 'hidden' &&
      variable.role !== 'bookkeeping' &&
      (hasNamedValues(variable.type) || settingsFor(model, variable).length > 0) &&
      variable.indices.every((index) => index === 0),
  );
  return (
    <>
      <small>Tests leave out what is hidden. A landmark that a test needs must have a number.</small>
      {ids.map((id) => (
        <Refinement key={id} analysis={analysis} model={model} id={id} />
      ))}
    </>
  );
}

/** A comma is a decimal point or a separator of thousands, depending on who types it. */
function refusalOfNumber(text: string): string | undefined {
  if (text === '' || /^-?\d+(\.\d+)?$/.test(text)) return undefined;
  return text.includes(',') ? 'Write it with a decimal point, and no comma.' : 'It must be a number.';
}

function refusalOfDuration(text: string): string | undefined {
  return /^(\d+(\.\d+)? ?(ms|s|min|h|d))?$/.test(text)
    ? undefined
    : 'Give a number and ms, s, min, h or d, as in 10 min.';
}

function writeLiteral(value: Value | undefined): string | undefined {
  return value === undefined ? undefined : JSON.stringify(value);
}

function Refinement({ analysis, model, id }: { analysis: Analysis; model: Model; id: number }): ReactNode {
  const variable = model.variables[id];
  const { base, type, role } = variable;
  const subject: Subject = { name: base, text: writeBase(analysis.context.root, variable) };
  const { unit, entries, settings } = refinementOf(model, id);
  const isQuantity = type.kind === 'quantity';
  const codes = (hasNamedValues(type) ? everyCode(type) : []).filter(
    (code) => !isQuantity || (isLandmark(code) && Number.isNaN(numberOf(String(valueOf(type, code))))),
  );

  function valueRow(code: number): ReactNode {
    const name = String(valueOf(type, code));
    const entry = entries.find((each) => each.name === name);
    const lasts = entry?.seconds === undefined ? '' : describeDuration(entry.seconds);
    function commit(value: string | undefined, duration: string): string | undefined {
      const parts = [value && `= ${value}`, duration && `lasts ${duration}`].filter(Boolean);
      const text = parts.length > 0 ? [writeValue(type, code), ...parts].join(' ') : undefined;
      return editSoundly((file) =>
        setEntry(file, subject, (each) => each.name.text === name && each.setting === undefined, text),
      );
    }
    function commitValue(text: string): string | undefined {
      const refusal = refusalOfNumber(text);
      if (refusal && isQuantity) return refusal;
      return commit(refusal && text !== 'true' && text !== 'false' ? writeLiteral(text) : text, lasts);
    }
    return (
      <tr key={code}>
        <th title={name}>{name}</th>
        <td>
          <TextField
            label={`${name} of ${base} is`}
            value={String(entry?.value ?? '')}
            placeholder={isQuantity ? 'a number' : 'as it is'}
            commit={commitValue}
          />
        </td>
        {!isQuantity && model.timing !== 'durations' && (
          <td>
            <TextField
              label={`${name} of ${base} lasts`}
              value={lasts}
              placeholder="lasts for"
              commit={(text) => refusalOfDuration(text) ?? commit(writeLiteral(entry?.value), text)}
            />
          </td>
        )}
      </tr>
    );
  }

  function settingRow(word: Setting): ReactNode {
    const setting = settings[word];
    const isRamp = role === 'input';
    const { label, usual } = isRamp ? { label: 'A ramp takes', usual: '1 min' } : SETTINGS[word];
    const commit = (text: string): string | undefined =>
      (word === 'tolerance' ? refusalOfNumber(text) : refusalOfDuration(text)) ??
      editSoundly((file) =>
        setEntry(
          file,
          subject,
          (each) => each.name.text === word && each.setting !== undefined,
          text && `${word} ${text}`,
        ),
      );
    const value =
      setting === undefined ? '' : word === 'tolerance' ? String(setting) : describeDuration(setting);
    return (
      <tr key={word}>
        <th className="setting">{label}</th>
        <td>
          <TextField
            label={`${label}, for ${base}`}
            value={value}
            placeholder={isQuantity ? usual : USUAL_WITHOUT_QUANTITIES[word]}
            commit={commit}
          />
        </td>
      </tr>
    );
  }

  return (
    <Field title={base}>
      <table className="grid">
        <tbody>
          {codes.slice(0, MOST_VALUES).map(valueRow)}
          {isQuantity && (
            <tr>
              <th className="setting">Unit</th>
              <td>
                <TextField
                  label={`Unit of ${base}`}
                  value={unit ?? ''}
                  commit={(text) => editSoundly((file) => setUnit(file, subject, text))}
                />
              </td>
            </tr>
          )}
          {settingsFor(model, variable).map(settingRow)}
        </tbody>
      </table>
    </Field>
  );
}
