import { useLayoutEffect, useState } from "preact/hooks";
import { clamp } from "../../common/clamp.js";
import type { Input } from "../input.js";
import { useKept } from "../solver/kept.js";

/** A screen shows no more frames than this, so a faster pace takes several steps at once. */
const MOST_FRAMES_PER_SECOND = 50;

export interface Playback {
  /** How many steps have been made. */
  readonly position: number;
  readonly isPlaying: boolean;
  /** Pauses, too. */
  goTo(position: number): void;
  toggle(): void;
}

/**
 * Moves through the steps of `input`, from where it was left. Playing pauses at each of `pauses`, which ascend and end
 * with the last step.
 */
export function usePlayback(input: Input, pauses: readonly number[], stepsPerSecond: number): Playback {
  const [position, move] = useKept(input, "position", 0);
  const [isPlaying, setPlaying] = useState(false);
  const last = pauses[pauses.length - 1];
  // A layout effect ends the timer before it can step past a pause that the user asks for.
  useLayoutEffect(() => {
    if (!isPlaying) return undefined;
    const stride = Math.ceil(stepsPerSecond / MOST_FRAMES_PER_SECOND);
    const advance = (): void =>
      move((from) => {
        const pause = pauses.find((each) => each > from) ?? last;
        if (from + stride >= pause) {
          clearInterval(timer);
          setPlaying(false);
        }
        return Math.min(from + stride, pause);
      });
    const timer = setInterval(advance, (1000 * stride) / stepsPerSecond);
    return () => clearInterval(timer);
  }, [isPlaying, pauses, last, stepsPerSecond]);
  function goTo(target: number): void {
    move(() => clamp(target, 0, last));
    setPlaying(false);
  }
  function toggle(): void {
    if (position === last) move(() => 0);
    setPlaying(!isPlaying);
  }
  return { position, isPlaying, goTo, toggle };
}
