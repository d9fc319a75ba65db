import { ArrowLeft, Plus, Trash2, X } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Name } from '../../language/syntax/tree.ts';
import { deleteSelection, renameTo } from '../canvas/commands.ts';
import { IconButton } from '../shell/controls.tsx';
import { TextField } from '../shell/fields.tsx';
import { select, useSelection } from '../store/selection.ts';

// What the forms are made of.

/** The name of the entry whose form was opened last. */
let opened: string | undefined;

function goBack({ currentTarget }: MouseEvent): void {
  const inspector = currentTarget.closest('aside')!;
  flushSync(() => select(undefined));
  const names = [...inspector.querySelectorAll('.entry > span')];
  names.find(({ textContent }) => textContent === opened)?.parentElement!.focus();
  opened = undefined;
}

/** Without a title, it is that of the whole model. */
export function FormHeader({ title, isDeletable }: { title?: string; isDeletable?: boolean }): ReactNode {
  if (!title) {
    return (
      <header className="bar">
        <h2>Model</h2>
      </header>
    );
  }
  return (
    <header className="bar">
      <IconButton label="Back to the model" icon={ArrowLeft} onClick={goBack} />
      <h2>{title}</h2>
      {isDeletable && (
        <IconButton label={`Delete this ${title.toLowerCase()}`} icon={Trash2} onClick={deleteSelection} />
      )}
    </header>
  );
}

export function Field({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <fieldset>
      <legend>{title}</legend>
      {children}
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}

interface RowProps {
  remove?: () => void;
  /** Its fields are as wide as their words, and wrap, instead of keeping to the columns. */
  isLong?: boolean;
  children: ReactNode;
}

export function Row({ remove, isLong, children }: RowProps): ReactNode {
  return (
    <div className={isLong ? 'row long' : 'row'}>
      <div>{children}</div>
      {remove && <IconButton label="Remove" icon={X} onClick={remove} />}
    </div>
  );
}

export function Entry({
  name,
  open,
  children,
}: {
  name: string;
  open: () => void;
  children?: ReactNode;
}): ReactNode {
  function onClick(): void {
    opened = name;
    open();
  }
  return (
    <button type="button" className="entry" title={name} onClick={onClick}>
      <span>{name}</span>
      <small>{children}</small>
    </button>
  );
}

export function AddButton({
  label,
  add,
  disabled,
}: {
  label: string;
  add: () => void;
  disabled?: boolean;
}): ReactNode {
  return (
    <button type="button" className="add" onClick={add} disabled={disabled}>
      <Plus size={14} aria-hidden />
      {label}
    </button>
  );
}

/** Renames the thing wherever it is used. */
export function NameField({
  name,
  label = 'Name',
  isFirst = true,
}: {
  name: Name;
  label?: string;
  isFirst?: boolean;
}): ReactNode {
  const isNaming = useSelection((state) => state.isNaming);
  return (
    <TextField
      label={label}
      value={name.text}
      commit={(text) => renameTo(name, text)}
      autoFocus={isFirst && isNaming}
    />
  );
}
