// A tap on a button often takes that button away: a hint ends, a dialog closes, the page scrolls. The second half of a
// double tap would then land on whatever has come in its place, and might erase a square or change a number.
import { useLayoutEffect } from "preact/hooks";

const DOUBLE_TAP_MILLISECONDS = 400;
/** In pixels. */
const DOUBLE_TAP_SLIP = 30;

/** While the component is shown, such a second tap does nothing. */
export function useDoubleTapGuard(): void {
  useLayoutEffect(() => {
    /** The last touch that began on a button. */
    let last: { readonly button: Element; readonly x: number; readonly y: number; readonly time: number } | undefined;
    let isByTouch = false;
    let isStray = false;
    let clicked: Element | null = null;

    function onPointerDown(event: PointerEvent): void {
      const { clientX: x, clientY: y, timeStamp: time, target } = event;
      isByTouch = event.pointerType !== "mouse";
      isStray =
        isByTouch &&
        last !== undefined &&
        time - last.time < DOUBLE_TAP_MILLISECONDS &&
        Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_SLIP &&
        !last.button.contains(document.elementFromPoint(last.x, last.y));
      const button = isByTouch && target instanceof Element ? target.closest("button") : null;
      if (isStray) event.stopPropagation();
      else last = button ? { button, x, y, time } : undefined;
    }

    // A cancelled touch makes no click, and gives no field the focus.
    function onTouchEnd(event: TouchEvent): void {
      if (isStray && event.cancelable) event.preventDefault();
    }

    // For a mouse, the browser counts the clicks.
    function onClick(event: MouseEvent): void {
      const button = event.target instanceof Element ? event.target.closest("button") : null;
      if (event.detail > 1 && button && clicked && button !== clicked && !isByTouch) {
        event.preventDefault();
        event.stopPropagation();
      } else clicked = button;
    }

    const listening = new AbortController();
    addEventListener("pointerdown", onPointerDown, { capture: true, signal: listening.signal });
    addEventListener("touchend", onTouchEnd, { capture: true, signal: listening.signal });
    addEventListener("click", onClick, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}
