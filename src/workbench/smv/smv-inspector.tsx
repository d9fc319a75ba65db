import { type ReactNode, useMemo, useState } from 'react';
import { SMV_ROLES } from '../../formats/smv/directives.ts';
import { withRole } from '../../formats/smv/edits.ts';
import type { SmvFile } from '../../formats/smv/read.ts';
import type { Signal } from '../../formats/smv/signals.ts';
import type { Model } from '../../model/model.ts';
import { describeType } from '../../model/types.ts';
import { Entry, Field, FormHeader } from '../inspector/parts.tsx';
import { ROLES } from '../inspector/variable-form.tsx';
import { MappingEntry } from '../mapping/mapping-dialog.tsx';
import { PlaceLink } from '../results/reason.tsx';
import { Choice, type Option } from '../shell/fields.tsx';
import { changeText, useDocument } from '../store/document.ts';
import { select, useSelection } from '../store/selection.ts';
import { neighboursOf, scopesOf } from './dependencies.ts';
import { whyUndrawn } from './states-sheet.tsx';
import { useSmvView } from './view.ts';

const MOST_LISTED = 100;
const WORDS = { ...ROLES, hidden: ROLES.var };
const ROLE_OPTIONS = SMV_ROLES.map((role): Option => [role, WORDS[role].label]);

interface Props {
  model: Model;
  smv: SmvFile;
}

export default function SmvInspector(): ReactNode {
  const { model, smv } = useDocument((state) => state.shown);
  const isCurrent = useDocument(({ analysis, shown }) => analysis.entry === shown.entry);
  const name = useSelection(({ selection }) => (selection?.kind === 'signal' ? selection.name : undefined));
  const signal = smv?.signals.find((each) => each.name === name);
  return (
    <aside className="pane inspector" aria-label="Inspector">
      <FormHeader title={name === undefined ? undefined : signal ? 'Variable' : 'Part'} />
      <div className="scroll">
        <fieldset className="form" key={name} disabled={!isCurrent}>
          {model &&
            smv &&
            (signal ? (
              <SignalForm model={model} smv={smv} signal={signal} />
            ) : (
              <Signals model={model} smv={smv} part={name} />
            ))}
        </fieldset>
      </div>
    </aside>
  );
}

function RoleChoice({ model, smv, signal: { name, ids } }: Props & { signal: Signal }): ReactNode {
  const choose = (role: string): void =>
    changeText(withRole(useDocument.getState().text, smv.directives, name, role));
  return (
    <Choice
      label={`Role of ${name}`}
      value={model.variables[ids[0]].role}
      options={ROLE_OPTIONS}
      choose={choose}
    />
  );
}

function SignalForm({ model, smv, signal }: Props & { signal: Signal }): ReactNode {
  const { name, section, ids, type } = signal;
  const { role, span, type: held } = model.variables[ids[0]];
  const { causes, effects } = useMemo(() => neighboursOf(model, smv.signals, signal), [model, smv, signal]);
  const list = (title: string, names: string[]): ReactNode =>
    names.length > 0 && (
      <Field title={title}>
        {names.slice(0, MOST_LISTED).map((each) => (
          <Entry key={each} name={each} open={() => select({ kind: 'signal', name: each })} />
        ))}
      </Field>
    );
  return (
    <>
      <Field
        title={name}
        hint={`${section}, ${type.kind === 'word' ? `word[${type.width}]` : describeType(held)}`}
      >
        <div className="inline">
          <PlaceLink span={span} />
          {!whyUndrawn(signal) && (
            <button type="button" onClick={() => useSmvView.setState({ tab: 'states', variable: name })}>
              Draw its states
            </button>
          )}
        </div>
      </Field>
      <Field title="Role" hint={role === 'bookkeeping' ? undefined : WORDS[role].hint}>
        <RoleChoice model={model} smv={smv} signal={signal} />
      </Field>
      {list('Depends on', causes)}
      {list('Has a say in', effects)}
    </>
  );
}

/** All the variables, or those of one instance or array, each with its role. */
function Signals({ model, smv, part }: Props & { part?: string }): ReactNode {
  const [filter, setFilter] = useState('');
  const scope = part === undefined ? '' : scopesOf(smv.signals).find((each) => each.slice(0, -1) === part);
  const within = smv.signals.filter(({ name }) => name.startsWith(scope ?? part!));
  const listed = within.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  return (
    <>
      {part === undefined && (
        <Field title="In real tests">
          <MappingEntry />
        </Field>
      )}
      {scope && (
        <button type="button" onClick={() => useSmvView.setState({ tab: 'dependencies', scope })}>
          Look inside {part}
        </button>
      )}
      <Field
        title="Roles in a test"
        hint={
          listed.length > MOST_LISTED ? `Search to see the other ${listed.length - MOST_LISTED}.` : undefined
        }
      >
        {within.length > 12 && (
          <input
            type="search"
            aria-label="Search the variables"
            placeholder="Search"
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        )}
        {listed.slice(0, MOST_LISTED).map((signal) => (
          <div key={signal.name} className="signal">
            <Entry name={signal.name} open={() => select({ kind: 'signal', name: signal.name })} />
            <RoleChoice model={model} smv={smv} signal={signal} />
          </div>
        ))}
      </Field>
    </>
  );
}
