import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Playback } from "./use-playback.js";

/** Steps a second. */
export const SPEEDS = { Slow: 1, Steady: 4, Fast: 25, Fastest: 400 } as const;
export type Speed = keyof typeof SPEEDS;

interface Props {
  readonly playback: Playback;
  readonly length: number;
  /** The position of the next solution, if one is still to come. */
  readonly nextSolution: number | undefined;
  /** Said if none is. */
  readonly lack: string;
  readonly speed: Speed;
  readonly onSpeed: (speed: Speed) => void;
}

export function Controls({ playback, length, nextSolution, lack, speed, onSpeed }: Props): VNode {
  const { position, isPlaying, goTo, toggle } = playback;
  const lackId = useId();
  const jump = (label: string, target: number, describedBy?: string): VNode => (
    <button
      type="button"
      class="button"
      aria-disabled={target === position}
      aria-describedby={describedBy}
      onClick={() => goTo(target)}
    >
      {label}
    </button>
  );
  return (
    <div class="playback">
      <div class="toolbar">
        <button type="button" class="button primary" onClick={toggle}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        {jump("Back", Math.max(position - 1, 0))}
        {jump("Step", Math.min(position + 1, length))}
        {jump("Next solution", nextSolution ?? position, lackId)}
        {jump("Restart", 0)}
        <select
          class="field"
          aria-label="Speed"
          value={speed}
          onChange={({ currentTarget }) => onSpeed(currentTarget.value as Speed)}
        >
          {Object.keys(SPEEDS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
      <input
        type="range"
        aria-label="Position in the search"
        min={0}
        max={length}
        value={position}
        onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
      />
      <p id={lackId} class="lack muted small">
        {nextSolution === undefined && lack}
      </p>
    </div>
  );
}
