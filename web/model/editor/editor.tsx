import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { RefObject, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "../solver/messages.js";
import { riddle } from "./language.js";
import { theme } from "./theme.js";

interface Props {
  /** Read once: from then on the editor holds the text. */
  readonly firstText: string;
  /** The faults of the text as it now stands; undefined while they are not known, when the old marks stay. */
  readonly faults: readonly Fault[] | undefined;
  readonly viewRef: RefObject<EditorView | null>;
  readonly onEdit: (text: string) => void;
  readonly onSubmit: () => void;
}

/** Marks the word or the one character at a fault; at the end of a line, the place itself. */
function diagnosticOf({ severity, message, offset }: Fault, state: EditorState): Diagnostic {
  const from = Math.min(offset, state.doc.length);
  const rest = state.sliceDoc(from, state.doc.lineAt(from).to);
  return { severity, message, from, to: from + (/^(?:\p{ID_Continue}+|.)/u.exec(rest)?.[0].length ?? 0) };
}

export function goToFault(view: EditorView, { offset }: Fault): void {
  view.dispatch({ selection: { anchor: Math.min(offset, view.state.doc.length) }, scrollIntoView: true });
  view.focus();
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
        [history(), lineNumbers(), highlightSpecialChars(), bracketMatching(), EditorView.lineWrapping, riddle, theme],
        EditorView.contentAttributes.of({ "aria-label": "Model", tabindex: "0" }),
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
    const diagnostics = faults.map((fault) => diagnosticOf(fault, view.state));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [faults, viewRef]);

  return <div class="editor" ref={parent} />;
}
