import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { RefObject, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "../solver/messages.js";
import { theme } from "./theme.js";

interface Props {
  readonly label: string;
  /** These two are read once: from then on the editor holds the text. */
  readonly firstText: string;
  readonly language: Extension;
  /** The faults of the text as it now stands; undefined while they are not known, when the old marks stay. */
  readonly faults: readonly Fault[] | undefined;
  readonly viewRef: RefObject<EditorView | null>;
  readonly onEdit: (text: string) => void;
  readonly onSubmit: () => void;
}

/** A row of CSV ends at a line break that is not within a quoted cell. */
const QUOTED_OR_BREAK = /(?<=^|[,;\t])"[^"]*(?:""[^"]*)*"|\n/gm;

function startOfRow(text: string, row: number): number {
  let [number, start] = [1, 0];
  for (const { 0: found, index } of text.matchAll(QUOTED_OR_BREAK)) {
    if (number === row) break;
    if (found === "\n") [number, start] = [number + 1, index + 1];
  }
  return start;
}

/** A row of data; the word or the one character at an offset; at the end of a line, the place itself. */
function spanOf({ offset = 0, row }: Fault, state: EditorState): { readonly from: number; readonly to: number } {
  const from = row === undefined ? Math.min(offset, state.doc.length) : startOfRow(state.doc.toString(), row);
  const { to } = state.doc.lineAt(from);
  if (row !== undefined) return { from, to };
  return { from, to: from + (/^(?:\p{ID_Continue}+|.)/u.exec(state.sliceDoc(from, to))?.[0].length ?? 0) };
}

function select(view: EditorView, anchor: number, head: number): void {
  view.focus();
  view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(head, { y: "center" }) });
}

export function goToFault(view: EditorView, fault: Fault): void {
  const { from } = spanOf(fault, view.state);
  select(view, from, from);
}

/** Selects the line, so that the eye finds it. */
export function goToLine(view: EditorView, line: number): void {
  const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
  select(view, to, from);
}

export function Editor(props: Props): VNode {
  const { faults, viewRef } = props;
  const parent = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    function submit(): boolean {
      latest.current.onSubmit();
      return true;
    }
    const view = new EditorView({
      parent: parent.current as HTMLElement,
      doc: latest.current.firstText,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run: submit }, ...defaultKeymap, ...historyKeymap]),
        [history(), lineNumbers(), highlightSpecialChars(), bracketMatching(), latest.current.language, theme],
        EditorView.contentAttributes.of({ "aria-label": latest.current.label, tabindex: "0" }),
        // A dropped file is for the page, and must not be inserted as text.
        EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) latest.current.onEdit(state.doc.toString());
        }),
      ],
    });
    viewRef.current = view;
    return () => view.destroy();
  }, [viewRef]);

  useEffect(() => {
    const view = viewRef.current;
    if (!view || !faults) return;
    const diagnostics = faults
      .filter(({ offset, row }) => (offset ?? row) !== undefined)
      .map((fault) => ({ severity: fault.severity, message: fault.message, ...spanOf(fault, view.state) }));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [faults, viewRef]);

  return <div class="editor" ref={parent} />;
}
