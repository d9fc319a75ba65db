import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, type ReactNode, useEffect, useId, useRef } from 'react';
import { stepKeys } from './step-keys.ts';

interface Props {
  label: string;
  count: number;
  /** The row that is marked and kept in view. */
  current: number;
  choose: (index: number) => void;
  row: (index: number) => ReactNode;
  header?: ReactNode;
  className?: string;
}

const ROW_HEIGHT = 27;

/** Rows to pick one from. Only those in view exist, so there may be any number. */
export function LongList({ label, count, current, choose, row, header, className = '' }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const headerCount = header ? 1 : 0;
  const headerHeight = headerCount * ROW_HEIGHT;
  const rows = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: headerHeight,
    scrollPaddingStart: headerHeight,
    overscan: 8,
    useFlushSync: false,
  });
  useEffect(() => {
    if (current >= 0) rows.scrollToIndex(current);
  }, [rows, current]);

  const id = useId();
  const items = rows.getVirtualItems();
  return (
    <div
      className={`long-list scroll ${className}`}
      ref={scroller}
      role="grid"
      aria-label={label}
      aria-rowcount={count + headerCount}
      aria-activedescendant={items.some(({ index }) => index === current) ? `${id}-${current}` : undefined}
      style={{ '--digits': String(count).length } as CSSProperties}
      tabIndex={0}
      onKeyDown={stepKeys('down', { count, current, choose })}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {header && (
          <div className="header" role="row" aria-rowindex={1}>
            {header}
          </div>
        )}
        {items.map(({ index, start }) => (
          <div
            key={index}
            id={`${id}-${index}`}
            role="row"
            aria-rowindex={headerCount + index + 1}
            aria-selected={index === current}
            data-index={index}
            ref={rows.measureElement}
            style={{ top: start }}
            onClick={() => choose(index)}
          >
            {row(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
