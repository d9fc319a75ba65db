import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { IconButton } from './controls.tsx';
import './export-dialog.css';

interface ModalProps extends ComponentProps<typeof Dialog.Content> {
  title: string;
  close: () => void;
}

/** A dialog that is open for as long as it is rendered, and then gives the focus back. */
export function Modal({ title, close, className = '', children, ...rest }: ModalProps): ReactNode {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content
          className={`export pane ${className}`}
          aria-describedby={undefined}
          onCloseAutoFocus={() => document.activeElement === document.body && opener?.focus()}
          {...rest}
        >
          <header className="inline">
            <Dialog.Title>{title}</Dialog.Title>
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
