import { ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { IconButton } from '../shell/controls.tsx';
import { goToStep, useTrace } from '../store/playback.ts';

/** A short trace plays slowly enough to follow, and a long one in about this time. */
const PLAYING_TIME_MS = 15_000;
const SLOWEST_STEP_MS = 700;

export function Scrubber(): ReactNode {
  const trace = useTrace();
  const [playing, setPlaying] = useState<unknown>();
  const step = trace?.step ?? 0;
  const last = (trace?.steps.length ?? 1) - 1;
  const isPlaying = playing !== undefined && playing === trace?.steps && step < last;

  useEffect(() => {
    if (!isPlaying) return undefined;
    const timer = setTimeout(
      () => {
        goToStep(step + 1);
        if (step + 1 === last) setPlaying(undefined);
      },
      Math.min(SLOWEST_STEP_MS, PLAYING_TIME_MS / last),
    );
    return () => clearTimeout(timer);
  }, [isPlaying, step, last]);

  function togglePlaying(): void {
    if (step === last) goToStep(0);
    setPlaying(isPlaying ? undefined : trace?.steps);
  }

  if (!trace) return null;
  return (
    <div className="scrubber inline" role="group" aria-label="Scrubber">
      <IconButton
        label="Step back"
        icon={ChevronLeft}
        disabled={step === 0}
        onClick={() => goToStep(step - 1)}
      />
      <IconButton
        label="Step forward"
        icon={ChevronRight}
        disabled={step === last}
        onClick={() => goToStep(step + 1)}
      />
      <IconButton
        label={isPlaying ? 'Pause' : 'Play'}
        icon={isPlaying ? Pause : Play}
        disabled={last === 0}
        onClick={togglePlaying}
      />
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={`${step} of ${last}`}
        min={0}
        max={last}
        value={step}
        disabled={last === 0}
        onChange={(event) => goToStep(event.target.valueAsNumber)}
      />
      <small>
        {step} / {last}
      </small>
    </div>
  );
}
