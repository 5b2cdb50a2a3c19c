import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { LONGEST_TITLE } from "./game.js";

interface TitleFieldProps {
  readonly title: string;
  readonly onRename: (title: string) => void;
  readonly onClose: () => void;
}

/** Takes the focus. Enter, or leaving it, keeps what was typed, unless that is blank. Esc keeps the old title. */
export function TitleField({ title, onRename, onClose }: TitleFieldProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  const isOver = useRef(false);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  function finish(typed: string): void {
    // Taking the field away blurs it.
    if (isOver.current) return;
    isOver.current = true;
    if (typed.trim() !== "" && typed.trim() !== title) onRename(typed.trim());
    onClose();
  }

  function onKeyDown(event: KeyboardEvent & { readonly currentTarget: HTMLInputElement }): void {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    // Esc would close a dialog too.
    event.preventDefault();
    const row = event.currentTarget.parentElement;
    finish(event.key === "Enter" ? event.currentTarget.value : title);
    row?.querySelector<HTMLElement>("[aria-label^=Rename]")?.focus();
  }

  return (
    <input
      ref={field}
      type="text"
      class="field squares-title-field"
      aria-label="Name"
      enterKeyHint="done"
      maxLength={LONGEST_TITLE}
      defaultValue={title}
      onKeyDown={onKeyDown}
      onBlur={(event) => finish(event.currentTarget.value)}
    />
  );
}
