import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { abridged } from "../../common/wording.js";
import { type Draft, deleteDraft, readDrafts } from "./drafts.js";
import { EXAMPLES } from "./examples.js";
import { addressOf, queryOf, type Source } from "./open.js";

const LONGEST_TITLE = 32;
const TIMES = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "numeric",
});

function titleOf({ text, savedAt }: Draft): string {
  if (savedAt === undefined) return "An unreadable draft";
  const firstWords = /[^\s/#*].*/.exec(text)?.[0] ?? "Empty";
  return `${abridged(firstWords, LONGEST_TITLE)} · ${TIMES.format(savedAt)}`;
}

/** Chooses among the drafts and the examples, by going to their addresses. */
export function Picker({ source }: { readonly source: Source }): VNode {
  const drafts = useMemo(readDrafts, [source]);
  const stored = source.origin === "example" ? undefined : drafts.find(({ id }) => id === source.name);
  function remove(draft: Draft): void {
    if (!confirm(`Delete this draft for good?\n\n${titleOf(draft)}`)) return;
    deleteDraft(draft.id);
    // The address must change for the page to open anything.
    location.replace(location.hash === "#/model" ? addressOf("") : "#/model");
  }
  return (
    <>
      <select
        class="field picker"
        aria-label="Open a model"
        value={queryOf(source)}
        onChange={({ currentTarget }) => location.assign(addressOf(currentTarget.value))}
      >
        {source.origin === "link" && <option value="link">A shared model</option>}
        {source.origin === "draft" && !stored && <option value={queryOf(source)}>An unsaved draft</option>}
        <option value="new">A new model</option>
        {drafts.length > 0 && (
          <optgroup label="Your drafts">
            {drafts.map((draft) => (
              <option key={draft.id} value={queryOf({ origin: "draft", name: draft.id })}>
                {titleOf(draft)}
              </option>
            ))}
          </optgroup>
        )}
        <optgroup label="Examples">
          {Array.from(EXAMPLES.keys(), (name) => (
            <option key={name} value={queryOf({ origin: "example", name })}>
              Example: {name.replaceAll("-", " ")}
            </option>
          ))}
        </optgroup>
      </select>
      {stored && (
        <button type="button" class="button quiet" onClick={() => remove(stored)}>
          Delete
        </button>
      )}
    </>
  );
}
