import { Check, Copy } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { fragmentFor } from '../../formats/bundles/link.ts';
import { Modal } from '../shell/modal.tsx';
import { closeDialog } from '../store/dialog.ts';
import { useDocument } from '../store/document.ts';
import { messageOf } from '../store/notice.ts';
import { saveFile } from './save-file.ts';
import './dialogs.css';

export function ShareDialog(): ReactNode {
  const [link, setLink] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => {
    fragmentFor(useDocument.getState()).then(
      (fragment) => setLink(new URL(`./${fragment}`, location.href).href),
      (error: unknown) => setRefusal(messageOf(error)),
    );
  }, []);
  return (
    <Modal title="Share a link" className="share" close={closeDialog}>
      <div className="body">
        {link && <Link link={link} />}
        {refusal && (
          <div className="inline">
            <p role="alert">This model is too large to share: {refusal}.</p>
            <button className="primary" onClick={() => void saveFile(useDocument.getState())}>
              Save it as a file
            </button>
          </div>
        )}
      </div>
    </Modal>
  );
}

function Link({ link }: { link: string }): ReactNode {
  const [isCopied, setIsCopied] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const Icon = isCopied ? Check : Copy;

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      setIsCopied(true);
    } catch {
      // The browser may refuse, and the user can still copy it from there.
      field.current!.select();
    }
  }

  return (
    <>
      <div className="inline">
        <input
          ref={field}
          aria-label="Link"
          readOnly
          value={link}
          onFocus={({ target }) => target.select()}
        />
        <button className="primary" autoFocus onClick={() => void copy()}>
          <Icon size={15} aria-hidden />
          {isCopied ? 'Copied' : 'Copy the link'}
        </button>
      </div>
      <p>
        The link itself holds the model and its imports as they are now. Whoever has it can read them, and no
        server sees them. If their Telltale is at another address, they can paste the link on its first page.
      </p>
    </>
  );
}
