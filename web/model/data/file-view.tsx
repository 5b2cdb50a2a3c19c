import type { EditorView } from "@codemirror/view";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { download } from "../../common/download.js";
import { Editor, goToFault } from "../editor/editor.js";
import type { Attachment, Data } from "../input.js";
import { Scroller } from "../scroller.js";
import type { Fault } from "../solver/messages.js";
import { revised, sizeText, withFile } from "./files.js";

const MOST_EDITED_BYTES = 2 ** 20;
const PREVIEW_BYTES = 8000;
const MARKS = [undefined, "point", "comma"] as const;

interface Props {
  readonly file: Attachment;
  readonly data: Data;
  readonly params: readonly string[];
  /** Those of all the files and the model; undefined while they are not known. */
  readonly faults: readonly Fault[] | undefined;
  /** The fault that the user has asked to see. */
  readonly sought: { readonly fault: Fault } | undefined;
  readonly onData: (data: Data) => void;
  readonly onRemove: () => void;
  readonly onSubmit: () => void;
}

interface Contents {
  readonly text: string;
  /** Why the text is only to be read, if it is. */
  readonly obstacle?: string;
  readonly serial: number;
}

async function read(bytes: Blob): Promise<Omit<Contents, "serial">> {
  const text = await bytes.slice(0, MOST_EDITED_BYTES).text();
  const opening = text.slice(0, PREVIEW_BYTES).replaceAll("\0", "");
  if (bytes.size > MOST_EDITED_BYTES) return { text: opening, obstacle: `At ${sizeText(bytes.size)}, it is too large` };
  // An edit would save the characters that could not be read as that sign.
  return /[\0\ufffd]/.test(text) ? { text: opening, obstacle: "It is not in UTF-8, and so not safe" } : { text };
}

/** One data file: its text, and how it is to be read. */
export function FileView({ file, data, params, faults, sought, onData, onRemove, onSubmit }: Props): VNode {
  const { name, bytes, param } = file;
  const view = useRef<EditorView>(null);
  const [contents, setContents] = useState<Contents>();
  /** The bytes that the editor shows. Any others have come from outside it. */
  const shown = useRef<Blob>(undefined);
  useEffect(() => {
    if (bytes === shown.current) return;
    shown.current = bytes;
    read(bytes).then((fresh) => {
      if (bytes === shown.current) setContents((last) => ({ ...fresh, serial: (last?.serial ?? 0) + 1 }));
    });
  }, [bytes]);
  useEffect(() => {
    if (sought?.fault.file === name && view.current?.dom.isConnected) goToFault(view.current, sought.fault);
  }, [sought, name]);
  const own = useMemo(() => faults?.filter((fault) => fault.file === name), [faults, name]);
  function edit(text: string): void {
    shown.current = new Blob([text]);
    onData(withFile(data, { name, bytes: shown.current }));
  }

  return (
    <div class="data-file stack">
      {contents?.obstacle !== undefined && (
        <>
          <p class="muted small">{contents.obstacle} to edit here. This is its beginning.</p>
          <Scroller label={`The beginning of ${name}`}>
            <pre>{contents.text}</pre>
          </Scroller>
        </>
      )}
      {contents && contents.obstacle === undefined && (
        <Editor
          key={contents.serial}
          label={name}
          firstText={contents.text}
          language={[]}
          faults={own}
          viewRef={view}
          onEdit={edit}
          onSubmit={onSubmit}
        />
      )}
      <div class="toolbar small">
        <label>
          Fills
          <select
            class="field"
            value={param ?? ""}
            onChange={({ currentTarget }) =>
              onData(withFile(data, { ...file, param: currentTarget.value || undefined }))
            }
          >
            <option value="">what its headings name</option>
            {[...new Set(params.concat(param ?? []))].map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </label>
        <label>
          Decimal mark
          <select
            class="field"
            value={data.decimalMark ?? ""}
            onChange={({ currentTarget }) => onData(revised(data, { decimalMark: MARKS[currentTarget.selectedIndex] }))}
          >
            {MARKS.map((mark) => (
              <option key={mark} value={mark ?? ""}>
                {mark ?? "auto"}
              </option>
            ))}
          </select>
        </label>
        <button
          type="button"
          class="button"
          aria-label={`Download ${name}`}
          onClick={() => download(name, "application/octet-stream", bytes)}
        >
          Download
        </button>
        <button type="button" class="button" aria-label={`Remove ${name}`} onClick={onRemove}>
          Remove
        </button>
      </div>
    </div>
  );
}
