import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { IconButton } from './controls.tsx';
import './modal.css';

interface ModalProps extends ComponentProps<typeof Dialog.Content> {
  title: string;
  /** Stands beside the title. */
  badge?: ReactNode;
  close: () => void;
}

/** In a field, Escape first puts the old text back. */
function keepOpenForDraft(event: KeyboardEvent): void {
  if ((event.target as Element).closest('[data-draft]')) event.preventDefault();
}

/** A dialog that is open for as long as it is rendered, and then gives the focus back. */
export function Modal({ title, badge, close, className = '', children, ...rest }: ModalProps): ReactNode {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content
          className={`modal pane ${className}`}
          aria-describedby={undefined}
          onCloseAutoFocus={() => document.activeElement === document.body && opener?.focus()}
          onEscapeKeyDown={keepOpenForDraft}
          {...rest}
        >
          <header className="inline">
            <Dialog.Title>{title}</Dialog.Title>
            {badge}
            <Dialog.Close asChild>
              <IconButton label="Close" icon={X} />
            </Dialog.Close>
          </header>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
