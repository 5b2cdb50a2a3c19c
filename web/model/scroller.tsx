import type { ComponentChildren, VNode } from "preact";

/** A box that scrolls if its content is large, by the keyboard too. */
export function Scroller({ label, children }: { readonly label: string; readonly children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: without focus, the keyboard could not scroll it.
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
