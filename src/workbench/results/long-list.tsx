import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useRef } from 'react';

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
  const headerHeight = header ? ROW_HEIGHT : 0;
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

  const steps: Record<string, number | undefined> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: 10,
    PageUp: -10,
    End: count,
    Home: -count,
  };
  return (
    <div
      className={`long-list scroll ${className}`}
      ref={scroller}
      role="grid"
      aria-label={label}
      aria-rowcount={count}
      tabIndex={0}
      onKeyDown={(event) => {
        const step = steps[event.key];
        if (step === undefined) return;
        event.preventDefault();
        choose(Math.max(0, Math.min(count - 1, current + step)));
      }}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {header && (
          <div className="header" role="row">
            {header}
          </div>
        )}
        {rows.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            role="row"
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
