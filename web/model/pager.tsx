import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { grouped } from "../common/wording.js";

export interface Paged {
  readonly start: number;
  readonly end: number;
  /** The buttons that turn the pages; nothing if there is only one. */
  readonly pager: VNode | null;
}

/** Shows `count` things `size` at a time, so that no answer is too large to draw. `things` is their name, in the plural. */
export function usePages(count: number, size: number, things: string): Paged {
  const [wanted, setPage] = useState(0);
  const last = Math.max(0, Math.ceil(count / size) - 1);
  const page = Math.min(wanted, last);
  const [start, end] = [page * size, Math.min(count, (page + 1) * size)];
  const turn = (label: string, to: number): VNode => (
    <button
      type="button"
      class="button"
      aria-label={`${label} ${things}`}
      aria-disabled={to === page}
      onClick={() => setPage(to)}
    >
      {label}
    </button>
  );
  const pager = (
    <div class="toolbar pager">
      {turn("Previous", Math.max(page - 1, 0))}
      {turn("Next", Math.min(page + 1, last))}
      {last > 2 && turn(page === last ? "First" : "Last", page === last ? 0 : last)}
      <span class="muted small">
        {grouped(start + 1)}–{grouped(end)} of {grouped(count)} {things}
      </span>
    </div>
  );
  return { start, end, pager: last > 0 ? pager : null };
}
