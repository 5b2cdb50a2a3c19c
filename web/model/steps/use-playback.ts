import { useEffect, useState } from "preact/hooks";
import { clamp } from "../../common/clamp.js";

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

/** Moves through a number of steps. Playing pauses at each of `pauses`, which ascend and end with the last step. */
export function usePlayback(pauses: readonly number[], stepsPerSecond: number): Playback {
  const [{ position, isPlaying }, setState] = useState({ position: 0, isPlaying: false });
  const last = pauses[pauses.length - 1];
  useEffect(() => {
    if (!isPlaying) return undefined;
    const stride = Math.ceil(stepsPerSecond / MOST_FRAMES_PER_SECOND);
    const advance = (): void =>
      setState((state) => {
        if (!state.isPlaying) return state;
        const pause = pauses.find((each) => each > state.position) ?? last;
        return { position: Math.min(state.position + stride, pause), isPlaying: state.position + stride < pause };
      });
    const timer = setInterval(advance, (1000 * stride) / stepsPerSecond);
    return () => clearInterval(timer);
  }, [isPlaying, pauses, last, stepsPerSecond]);
  return {
    position,
    isPlaying,
    goTo: (target) => setState({ position: clamp(target, 0, last), isPlaying: false }),
    toggle: () => setState({ position: position === last ? 0 : position, isPlaying: !isPlaying }),
  };
}
