import { type ComponentProps, type InputHTMLAttributes, type ReactNode, useState } from 'react';

interface Drafted {
  label: string;
  value: string;
  /** Returns why the text is refused. It then stays in the field. */
  commit: (text: string) => string | undefined | void;
}

type BoxProps = InputHTMLAttributes<HTMLInputElement | HTMLTextAreaElement> & { 'data-draft'?: string };

/** Takes effect on Enter or on leaving the field. Escape puts the old text back. */
function useDraft({ label, value, commit }: Drafted): { box: BoxProps; alert: ReactNode } {
  const [draft, setDraft] = useState<{ text: string; over: string; refusal?: string }>();
  const current = draft?.over === value ? draft : undefined;

  function finish(): void {
    if (!current || current.refusal) return;
    const text = current.text.trim();
    const refusal = text === value ? undefined : commit(text);
    setDraft(refusal ? { ...current, refusal } : undefined);
  }

  const box: BoxProps = {
    'aria-label': label,
    'data-draft': current && '',
    'aria-invalid': current?.refusal !== undefined,
    value: current?.text ?? value,
    spellCheck: false,
    autoComplete: 'off',
    onChange: (event) => setDraft({ text: event.target.value, over: value }),
    onFocus: (event) => event.target.select(),
    onBlur: finish,
    onKeyDown(event) {
      if (event.key === 'Escape') setDraft(undefined);
      if (event.key !== 'Enter') return;
      event.preventDefault();
      finish();
    },
  };
  return { box, alert: current?.refusal && <small role="alert">{current.refusal}</small> };
}

export function TextField({
  label,
  value,
  commit,
  ...rest
}: Drafted & Omit<ComponentProps<'input'>, 'value'>): ReactNode {
  const { box, alert } = useDraft({ label, value, commit });
  return (
    <span className="text-field">
      <input {...box} {...rest} />
      {alert}
    </span>
  );
}

/** For source text, which wraps and keeps its own line breaks. */
export function CodeField({ autoFocus, ...drafted }: Drafted & { autoFocus?: boolean }): ReactNode {
  const { box, alert } = useDraft(drafted);
  return (
    <span className="text-field">
      <textarea className="code" rows={1} autoFocus={autoFocus} {...box} />
      {alert}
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
export function Choice<T extends string>({
  label,
  title,
  value,
  options,
  choose,
}: ChoiceProps<T> & { title?: string }): ReactNode {
  const all = options.some(([each]) => each === value) ? options : [[value, value], ...options];
  return (
    <select
      aria-label={label}
      title={title}
      value={value}
      onChange={(event) => choose(event.target.value as T)}
    >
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

interface SwitchProps {
  label: string;
  isOn: boolean;
  disabled?: boolean;
  change: (isOn: boolean) => void;
}

export function Switch({ label, isOn, disabled, change }: SwitchProps): ReactNode {
  return (
    <label className="inline switch">
      <input
        type="checkbox"
        checked={isOn}
        disabled={disabled}
        onChange={({ target }) => change(target.checked)}
      />
      {label}
    </label>
  );
}
