import type { VNode } from "preact";

/** A message with what stands in backquotes set as code. */
export function Message({ text }: { readonly text: string }): VNode {
  return (
    <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>
  );
}
