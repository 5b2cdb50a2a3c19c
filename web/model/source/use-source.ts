import { useEffect, useRef, useState } from "preact/hooks";
import { MODEL_PATH, pathOf } from "../../common/address.js";
import type { Input } from "../input.js";
import { idToSave, saveDraft, type Unsaved, unsavedOf } from "./drafts.js";
import { addressFor, draftTitle, openSource, type Source } from "./open.js";

const NOT_SAVED: Readonly<Record<Unsaved, string>> = {
  text: "This browser would not save your draft, so it will not survive a reload. Download it, or use Share.",
  data: "This browser would not save your data, so it will not survive a reload. Download any file that you changed here.",
};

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
export function useEdited(opened: Source): [Source, (change: Partial<Input>) => void] {
  const [, refresh] = useState({});
  const latest = useRef(opened);
  function edit(change: Partial<Input>): void {
    const last = latest.current;
    const name = idToSave(last.origin === "draft" ? last.name : undefined);
    const input = { ...last.input, ...change };
    latest.current = { origin: "draft", name, input };
    saveDraft(name, draftTitle(last), input).then(() => refresh({}));
    refresh({});
    const address = addressFor("draft", name);
    if (location.hash !== address) history.replaceState(null, "", address);
  }
  const source = latest.current;
  const unsaved = source.origin === "draft" ? unsavedOf(source.name) : undefined;
  return [unsaved ? { ...source, trouble: NOT_SAVED[unsaved] } : source, edit];
}
