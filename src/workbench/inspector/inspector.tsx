import type { ReactNode } from 'react';
import type { Analysis } from '../../language/analyse.ts';
import { contains } from '../../language/edits/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { listOf } from '../../model/wording.ts';
import { keepFocusIn } from '../shell/keep-focus.ts';
import { useDocument } from '../store/document.ts';
import { useProblems } from '../store/problems.ts';
import { resolve, type Selected, type Selection, useSelection } from '../store/selection.ts';
import { GoalForm } from './goal-form.tsx';
import { Notes } from './notes.tsx';
import { OperationForm } from './operation-form.tsx';
import { Outline } from './outline.tsx';
import { FormHeader } from './parts.tsx';
import { PropertyForm } from './property-form.tsx';
import { RefinementForm } from './refinement-form.tsx';
import { RelationForm } from './relation-form.tsx';
import { SignatureFields } from './signature-fields.tsx';
import { StateForm } from './state-form.tsx';
import { TagFields } from './tag-fields.tsx';
import { TransitionForm } from './transition-form.tsx';
import { VariableForm } from './variable-form.tsx';
import './inspector.css';

const TITLES: Record<Selected['kind'], string> = {
  state: 'State',
  transition: 'Transition',
  variable: 'Variable',
  event: 'Event',
  operation: 'Operation',
  goal: 'Goal',
  property: 'Property',
  relation: 'Relation',
};

export function Inspector(): ReactNode {
  const analysis = useDocument((state) => state.shown);
  const isCurrent = useDocument(
    ({ analysis: latest, shown }) => latest === shown && latest.entry.diagnostics.length === 0,
  );
  const selection = useSelection((state) => state.selection);
  const selected = resolve(analysis, selection);
  const isRefining = selection?.kind === 'refinement';
  const isAboutIt = ({ code, span }: Diagnostic): boolean =>
    isRefining ? code === 'refine' : span.file === selected?.span.file && contains(selected.span, span.start);
  const problems = useProblems().filter((problem) => isCurrent && isAboutIt(problem));
  return (
    <aside className="pane inspector" aria-label="Inspector" ref={keepFocusIn}>
      <FormHeader
        title={isRefining ? 'Refinement' : selected && TITLES[selected.kind]}
        isDeletable={!isRefining}
      />
      <div
        className="scroll"
        tabIndex={isCurrent ? undefined : 0}
        key={selected || isRefining ? JSON.stringify(selection) : undefined}
      >
        <fieldset className="form" disabled={!isCurrent}>
          {selected && <Form analysis={analysis} selected={selected} selection={selection!} />}
          {selected?.span.file === analysis.entry.path && <Tags selected={selected} />}
          {!selected &&
            (isRefining ? <RefinementForm analysis={analysis} /> : <Outline analysis={analysis} />)}
        </fieldset>
      </div>
      {problems.length > 0 && <Notes problems={problems} />}
    </aside>
  );
}

/** A state's form has its own, because a state may first need a line to itself. */
function Tags({ selected }: { selected: Selected }): ReactNode {
  switch (selected.kind) {
    case 'state':
      return null;
    case 'variable': {
      const { declaration } = selected.variable;
      const names = declaration.names.map(({ text }) => text);
      const hint = names.length > 1 ? `${listOf(names)} are declared together, and share them.` : undefined;
      return <TagFields statement={declaration} hint={hint} />;
    }
    case 'transition':
      return <TagFields statement={selected.transition} />;
    case 'event':
      return <TagFields statement={selected.event} />;
    case 'operation':
      return <TagFields statement={selected.operation} />;
    case 'relation':
      return <TagFields statement={selected.relation.declaration} />;
    case 'property':
      return <TagFields statement={selected.property} />;
    case 'goal':
      return <TagFields statement={selected.goal} />;
  }
}

function Form({
  analysis,
  selected,
  selection,
}: {
  analysis: Analysis;
  selected: Selected;
  selection: Selection;
}): ReactNode {
  const file = analysis.entry;
  if (selected.span.file !== file.path) {
    return <p className="note">This is declared in {selected.span.file}. Open that file to change it.</p>;
  }
  switch (selected.kind) {
    case 'state':
      return (
        <StateForm
          analysis={analysis}
          {...selected}
          machineIndex={'machine' in selection ? selection.machine : 0}
        />
      );
    case 'transition':
      return <TransitionForm analysis={analysis} {...selected} />;
    case 'variable':
      return <VariableForm analysis={analysis} variable={selected.variable} />;
    case 'event':
      return <SignatureFields file={file} call={selected.event} />;
    case 'operation':
      return <OperationForm analysis={analysis} operation={selected.operation} />;
    case 'relation':
      return <RelationForm analysis={analysis} relation={selected.relation} />;
    case 'property':
      return <PropertyForm analysis={analysis} property={selected.property} />;
    case 'goal':
      return <GoalForm analysis={analysis} goal={selected.goal} />;
  }
}
