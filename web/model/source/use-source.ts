import { useEffect, useRef, useState } from "preact/hooks";
import { MODEL_PATH, pathOf } from "../../common/address.js";
import { newId } from "../../common/storage.js";
import { readDraft, saveDraft } from "./drafts.js";
import { addressOf, openSource, queryOf, type Source } from "./open.js";

const NOT_SAVED =
  "This browser would not save your draft, so it will not survive a reload. Share makes a link that does.";

export interface Opened {
  readonly source: Source;
  /** Counts the openings. An edit is not one. */
  readonly serial: number;
}

/** The source that the address names. */
export function useOpened(): Opened | undefined {
  const [opened, setOpened] = useState<Opened>();
  useEffect(() => {
    let latest = 0;
    async function open(): Promise<void> {
      if (pathOf(location.hash) !== MODEL_PATH) return;
      const serial = ++latest;
      const source = await openSource(location.hash);
      if (serial === latest) setOpened({ source, serial });
    }
    open();
    addEventListener("hashchange", open);
    return () => removeEventListener("hashchange", open);
  }, []);
  return opened;
}

/**
 * A source as it is edited. Every edit is saved, but only over what this page itself opened or saved. So the first edit
 * of an example or a link begins a new draft, as does an edit of a draft that another tab has changed.
 */
export function useEdited(opened: Source): [Source, (text: string) => void] {
  const [source, setSource] = useState(opened);
  const saved = useRef(opened);
  function edit(text: string): void {
    const last = saved.current;
    const name = last.origin === "draft" && readDraft(last.name)?.text === last.text ? last.name : newId();
    const draft: Source = { origin: "draft", name, text };
    const isSaved = saveDraft(name, text);
    setSource(isSaved ? draft : { ...draft, trouble: NOT_SAVED });
    if (!isSaved) return;
    saved.current = draft;
    const address = addressOf(queryOf(draft));
    if (location.hash !== address) history.replaceState(null, "", address);
  }
  return [source, edit];
}
