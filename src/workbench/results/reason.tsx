import type { ReactNode } from 'react';
import type { Explanation, Span } from '../../model/diagnostic.ts';
import { useDocument } from '../store/document.ts';
import { reveal } from '../store/selection.ts';

/** Only the open file can be shown, so a place in an imported one is just named. */
export function PlaceLink({ span, children }: { span: Span; children?: ReactNode }): ReactNode {
  const isOpen = useDocument(({ path }) => path === span.file);
  return (
    <button type="button" className="place" disabled={!isOpen} onClick={() => reveal(span)}>
      {isOpen ? 'line ' : `${span.file}:`}
      {span.line}
      {children && <code>{children}</code>}
    </button>
  );
}

export function Reason({ text, causes }: Explanation): ReactNode {
  return (
    <div className="reason">
      <span>{text}</span>
      {causes.map((cause, i) => (
        <PlaceLink key={i} span={cause.span}>
          {cause.text}
        </PlaceLink>
      ))}
    </div>
  );
}
