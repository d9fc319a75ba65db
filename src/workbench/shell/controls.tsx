import type { LucideIcon } from 'lucide-react';
import { DropdownMenu, ToggleGroup } from 'radix-ui';
import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';
import type { ChoiceProps } from './fields.tsx';

/** While it is disabled it still holds the focus, as when the last step has been reached. */
export function IconButton({
  label,
  icon: Icon,
  disabled,
  onClick,
  ...rest
}: { label: string; icon: LucideIcon } & ComponentProps<'button'>): ReactNode {
  return (
    <button
      type="button"
      className="icon"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
      {...rest}
    >
      <Icon size={16} aria-hidden />
    </button>
  );
}

interface FileButtonProps
  extends ComponentProps<'button'>, Pick<ComponentProps<'input'>, 'accept' | 'multiple'> {
  open: (files: File[]) => Promise<void>;
}

export function FileButton({ open, accept, multiple, ...rest }: FileButtonProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button {...rest} onClick={() => picker.current!.click()} />
      <input
        ref={picker}
        type="file"
        accept={accept}
        multiple={multiple}
        hidden
        onChange={({ target }) => {
          void open([...target.files!]);
          target.value = '';
        }}
      />
    </>
  );
}

/** One of a few, with all of them in view. */
export function Toggles<T extends string>({ label, value, options, choose }: ChoiceProps<T>): ReactNode {
  return (
    <ToggleGroup.Root
      className="toggles"
      type="single"
      aria-label={label}
      value={value}
      onValueChange={(chosen) => chosen && choose(chosen as T)}
    >
      {options.map(([each, text]) => (
        <ToggleGroup.Item key={each} value={each}>
          {text}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}

interface MenuFrameProps {
  trigger: ReactNode;
  /** With this, it is open from the start. */
  close?: () => void;
  children: ReactNode;
}

export function MenuFrame({ trigger, close, children }: MenuFrameProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false} defaultOpen={close !== undefined} onOpenChange={close}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <section aria-label="Menu">
          <DropdownMenu.Content
            className="menu"
            align={close ? 'start' : 'end'}
            sideOffset={4}
            collisionPadding={8}
          >
            {children}
          </DropdownMenu.Content>
        </section>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuProps extends Pick<MenuFrameProps, 'close'> {
  items: { label: string; symbol?: string; run: () => void }[];
  /** What it asks. Its first item then has the focus, so Enter is an answer. */
  question?: string;
  /** The button that opens it. */
  children: ReactNode;
}

function MenuQuestion({ text }: { text: string }): ReactNode {
  const heading = useRef<HTMLDivElement>(null);
  useEffect(() => (heading.current!.nextElementSibling as HTMLElement).focus({ preventScroll: true }), []);
  return (
    <DropdownMenu.Label ref={heading} className="question">
      {text}
    </DropdownMenu.Label>
  );
}

export function Menu({ items, question, close, children }: MenuProps): ReactNode {
  return (
    <MenuFrame trigger={children} close={close}>
      {question && <MenuQuestion text={question} />}
      {items.map(({ label, symbol, run }) => (
        <DropdownMenu.Item key={label} onSelect={run}>
          {symbol && <b>{symbol}</b>} {label}
        </DropdownMenu.Item>
      ))}
    </MenuFrame>
  );
}
