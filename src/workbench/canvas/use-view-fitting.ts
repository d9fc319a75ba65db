import { getViewportForBounds, useReactFlow } from '@xyflow/react';
import { type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Drawing } from '../diagram/routing.ts';

export interface ViewFitting {
  /** Shows the whole drawing, now and whenever the frame changes size. */
  refit: () => void;
  /** Leaves the view to the user. */
  release: () => void;
}

const PADDING = { x: '24px', top: '52px', bottom: '44px' } as const;

/** React Flow's own fitting knows nothing of labels and loops. */
export function useViewFitting(
  frame: RefObject<HTMLElement | null>,
  { bounds, nodes }: Drawing,
): ViewFitting {
  const flow = useReactFlow();
  const isFitting = useRef(true);
  const [requests, setRequests] = useState(0);
  const fit = useEffectEvent(() => {
    if (!isFitting.current || nodes.length === 0 || !frame.current) return;
    const { clientWidth, clientHeight } = frame.current;
    void flow.setViewport(getViewportForBounds(bounds, clientWidth, clientHeight, 0.05, 1.1, PADDING));
  });

  // An observer also reports once as it starts.
  useEffect(() => {
    const observer = new ResizeObserver(() => fit());
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, [frame, requests]);

  return {
    refit: () => {
      isFitting.current = true;
      setRequests((count) => count + 1);
    },
    release: () => (isFitting.current = false),
  };
}
