import { type ComponentProps, type ReactNode, useState } from 'react';

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'value'> {
  label: string;
  value: string;
  /** Returns why the text is refused. It then stays in the field. */
  commit: (text: string) => string | undefined | void;
}

/** Takes effect on Enter or on leaving it. Escape puts the old text back. */
export function TextField({ label, value, commit, ...rest }: TextFieldProps): ReactNode {
  const [draft, setDraft] = useState<{ text: string; over: string; refusal?: string }>();
  const current = draft?.over === value ? draft : undefined;

  function finish(): void {
    if (!current || current.refusal) return;
    const text = current.text.trim();
    const refusal = text === value ? undefined : commit(text);
    setDraft(refusal ? { ...current, refusal } : undefined);
  }

  return (
    <span className="text-field">
      <input
        aria-label={label}
        data-draft={current && ''}
        aria-invalid={current?.refusal !== undefined}
        value={current?.text ?? value}
        spellCheck={false}
        autoComplete="off"
        onChange={(event) => setDraft({ text: event.target.value, over: value })}
        onFocus={(event) => event.target.select()}
        onBlur={finish}
        onKeyDown={({ key }) => {
          if (key === 'Enter') finish();
          if (key === 'Escape') setDraft(undefined);
        }}
        {...rest}
      />
      {current?.refusal && <small role="alert">{current.refusal}</small>}
    </span>
  );
}

export type Option<T extends string = string> = readonly [value: T, label: string];

export interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  options: readonly Option<T>[];
  choose: (value: T) => void;
}

/** A value that is not among the options is shown as it is written. */
export function Choice<T extends string>({ label, value, options, choose }: ChoiceProps<T>): ReactNode {
  const all = options.some(([each]) => each === value) ? options : [[value, value], ...options];
  return (
    <select aria-label={label} value={value} onChange={(event) => choose(event.target.value as T)}>
      {all.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function plainOptions(texts: readonly string[]): Option[] {
  return [...new Set(texts)].map((text) => [text, text]);
}
