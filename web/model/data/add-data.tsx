import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

interface Props {
  readonly onFiles: (files: readonly File[]) => void;
  readonly onText: (text: string) => void;
}

const EXAMPLE = "Item,kg\ntent,4\ncamp stove,2.5";
/** A longer paste becomes a file at once, since a text area would take seconds to lay it out. */
const LONGEST_PASTE = 50_000;

/** The ways to bring data in. Dropping works anywhere on the page. */
export function AddData({ onFiles, onText }: Props): VNode {
  const chooser = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  function add(whole: string): void {
    if (whole.trim() === "") return;
    onText(whole);
    setText("");
  }
  function paste(event: ClipboardEvent): void {
    const whole = event.clipboardData?.getData("text/plain") ?? "";
    if (whole.length <= LONGEST_PASTE) return;
    event.preventDefault();
    onText(whole);
  }
  return (
    <div class="add-data stack">
      <div class="drop-zone">
        <button type="button" class="button" onClick={() => chooser.current?.click()}>
          Choose files
        </button>
        <span class="muted">or drop CSV or JSON here</span>
        <input
          ref={chooser}
          type="file"
          hidden
          multiple
          accept=".csv,.tsv,.txt,.json,.riddle"
          onChange={({ currentTarget }) => {
            onFiles([...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
      </div>
      <label class="stack">
        Or paste cells from a spreadsheet, CSV or JSON
        <textarea
          class="field"
          rows={4}
          wrap="off"
          spellcheck={false}
          placeholder={EXAMPLE}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onPaste={paste}
        />
      </label>
      <div class="toolbar">
        <button type="button" class="button" aria-disabled={text.trim() === ""} onClick={() => add(text)}>
          Use this text
        </button>
      </div>
      <p class="muted small">
        A column headed <code>Item</code> lists the members of <code>enum Item</code>, and one headed <code>kg</code>{" "}
        fills <code>param kg[Item]</code>. The data stays in this browser.
      </p>
    </div>
  );
}
