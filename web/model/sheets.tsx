import type { EditorView } from "@codemirror/view";
import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { AddData } from "./data/add-data.js";
import { FileView } from "./data/file-view.js";
import { pasted, withFile, withoutFile } from "./data/files.js";
import { useImport } from "./data/use-import.js";
import { Editor, goToFault, goToLine } from "./editor/editor.js";
import { riddle } from "./editor/language.js";
import { paramsIn } from "./editor/statements.js";
import type { Attachment, Input } from "./input.js";
import type { Fault } from "./solver/messages.js";
import "./data/data.css";

/** A place that the user has asked to see. Each request is a new object, so that asking twice works. */
export type Sought = { readonly fault: Fault } | { readonly line: number };

/** A file's sheet is its name after a slash. */
type Sheet = "model" | "add" | `/${string}`;

interface Props {
  readonly input: Input;
  /** Undefined while they are not known. */
  readonly faults: readonly Fault[] | undefined;
  readonly sought: Sought | undefined;
  readonly onEdit: (change: Partial<Input>) => void;
  readonly onSubmit: () => void;
}

/** The model's text and each of its data files, one at a time. The others stay alive, with their undo histories. */
export function Sheets({ input: { text, data }, faults, sought, onEdit, onSubmit }: Props): VNode {
  const editor = useRef<EditorView>(null);
  const strip = useRef<HTMLFieldSetElement>(null);
  const [sheet, setSheet] = useSheet(sought, editor);
  const ofText = useMemo(() => faults?.filter((fault) => fault.file === undefined), [faults]);
  const isFile = sheet.startsWith("/");
  const params = useMemo(() => (isFile ? paramsIn(text) : []), [isFile, text]);

  function turnTo(next: Sheet): void {
    setSheet(next);
    // What had the focus is about to be hidden.
    strip.current?.focus({ preventScroll: true });
  }
  function attach(files: readonly Attachment[]): void {
    onEdit({ data: files.reduce(withFile, data) });
    turnTo(`/${files[0].name}`);
  }
  function remove(name: string): void {
    if (!confirm(`Remove ${name} from this draft?`)) return;
    onEdit({ data: withoutFile(data, name) });
    turnTo("model");
  }
  function replaceModel(insert: string): void {
    // A dropped model is another piece of work, which must not take the place of this draft unasked.
    if (!confirm("Replace the text of this model? Undo in the editor brings it back.")) return;
    editor.current?.dispatch({ changes: { from: 0, to: editor.current.state.doc.length, insert } });
    turnTo("model");
  }
  const { take, news } = useImport({ data, onFiles: attach, onModel: replaceModel });

  const button = (each: Sheet, label: string): VNode => (
    <button
      key={each}
      type="button"
      class={each === "add" ? "button quiet add" : "button quiet"}
      aria-pressed={each === sheet}
      onClick={() => setSheet(each)}
    >
      <span>{label}</span>
    </button>
  );
  const panel = (each: Sheet, children: ComponentChildren): VNode => (
    <div key={each} hidden={each !== sheet}>
      {children}
    </div>
  );
  return (
    <>
      <fieldset ref={strip} class="toolbar sheets" aria-label="The model and its data" tabIndex={-1}>
        {button("model", "Model")}
        {data.files.map(({ name }) => button(`/${name}`, name))}
        {button("add", "Add data")}
      </fieldset>
      {news && (
        <p class="notice small" role="status">
          {news}
        </p>
      )}
      {panel(
        "model",
        <Editor
          label="Model"
          firstText={text}
          language={riddle}
          faults={ofText}
          viewRef={editor}
          onEdit={(edited) => onEdit({ text: edited })}
          onSubmit={onSubmit}
        />,
      )}
      {data.files.map((file) =>
        panel(
          `/${file.name}`,
          <FileView
            file={file}
            data={data}
            params={params}
            faults={faults}
            sought={sought && "fault" in sought ? sought : undefined}
            onData={(changed) => onEdit({ data: changed })}
            onRemove={() => remove(file.name)}
            onSubmit={onSubmit}
          />,
        ),
      )}
      {panel("add", <AddData onFiles={take} onText={(cells) => attach([pasted(cells, data)])} />)}
    </>
  );
}

/** The sheet that is shown: the one that the user chose last, by its button or by seeking a place in it. */
function useSheet(sought: Sought | undefined, editor: RefObject<EditorView | null>): [Sheet, (sheet: Sheet) => void] {
  const [choice, setChoice] = useState<{ readonly sheet: Sheet; readonly after?: Sought }>({ sheet: "model" });
  const file = sought && "fault" in sought ? sought.fault.file : undefined;
  // The focus must move before the next key is heard, which an ordinary effect does not promise.
  useLayoutEffect(() => {
    if (!sought || file !== undefined || !editor.current) return;
    if ("line" in sought) goToLine(editor.current, sought.line);
    else goToFault(editor.current, sought.fault);
  }, [sought, file, editor]);
  const soughtSheet: Sheet = file === undefined ? "model" : `/${file}`;
  return [choice.after === sought ? choice.sheet : soughtSheet, (sheet) => setChoice({ sheet, after: sought })];
}
