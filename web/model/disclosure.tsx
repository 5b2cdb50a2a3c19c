import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

/** Something to unfold, which costs nothing to draw until then. */
export function Disclosure({
  summary,
  children,
}: {
  readonly summary: string;
  readonly children: ComponentChildren;
}): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="disclosure" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
