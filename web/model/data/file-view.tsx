import type { EditorView } from "@codemirror/view";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { download } from "../../common/download.js";
import { Editor, goToFault } from "../editor/editor.js";
import type { Attachment, Data } from "../input.js";
import { Scroller } from "../scroller.js";
import type { Fault } from "../solver/messages.js";
import { Encoding } from "./encoding.js";
import { revised, sizeText, withFile } from "./files.js";

const MOST_EDITED_BYTES = 2 ** 20;
const PREVIEW_LENGTH = 8000;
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
  /** All of it if it can be edited, and otherwise its beginning. */
  readonly text: string;
  readonly isUtf8: boolean;
  readonly isEditable: boolean;
  readonly serial: number;
}

async function read(bytes: Blob): Promise<Omit<Contents, "serial">> {
  const text = await bytes.slice(0, MOST_EDITED_BYTES).text();
  const isWhole = bytes.size <= MOST_EDITED_BYTES;
  // A slice may end within a character.
  const isUtf8 = !/[\0\ufffd]/.test(isWhole ? text : text.slice(0, -1));
  const isEditable = isWhole && isUtf8;
  return { text: isEditable ? text : text.slice(0, PREVIEW_LENGTH).replaceAll("\0", ""), isUtf8, isEditable };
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
  useLayoutEffect(() => {
    if (sought?.fault.file === name && view.current?.dom.isConnected) goToFault(view.current, sought.fault);
  }, [sought, name]);
  const own = useMemo(() => faults?.filter((fault) => fault.file === name), [faults, name]);
  function edit(text: string): void {
    shown.current = new Blob([text]);
    onData(withFile(data, { name, bytes: shown.current }));
  }

  return (
    <div class="data-file stack">
      {contents?.isEditable === false && (
        <>
          <p class="muted small">
            {contents.isUtf8 ? `At ${sizeText(bytes.size)}, it is too large to edit here.` : "It is not in UTF-8."} This
            is its beginning.
          </p>
          <Scroller label={`The beginning of ${name}`}>
            <pre>{contents.text}</pre>
          </Scroller>
          {(!contents.isUtf8 || own?.some(({ message }) => message.includes("“Encoding”"))) && (
            <Encoding bytes={bytes} onConvert={(converted) => onData(withFile(data, { name, bytes: converted }))} />
          )}
        </>
      )}
      {contents?.isEditable && (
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
        <div class="toolbar">
          <button
            type="button"
            class="link"
            aria-label={`Download ${name}`}
            onClick={() => download(name, "application/octet-stream", bytes)}
          >
            Download
          </button>
          <button type="button" class="link" aria-label={`Remove ${name}`} onClick={onRemove}>
            Remove
          </button>
        </div>
      </div>
    </div>
  );
}
