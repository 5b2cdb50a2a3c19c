import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** The site's colours, which follow light and dark by themselves. */
export const theme: Extension = EditorView.theme({
  "&": { maxHeight: "var(--editor-most)", fontSize: "var(--editor-text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-code)", lineHeight: "1.6" },
  ".cm-content, .cm-gutter": { minHeight: "var(--editor-least)" },
  ".cm-content": { padding: "var(--space-3) 0", caretColor: "var(--text)" },
  // The rest of a wrapped line hangs under its beginning.
  ".cm-line": { padding: "0 var(--space-2) 0 calc(2ch + var(--space-1))", textIndent: "-2ch" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--text-muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "2.25rem", paddingRight: "var(--space-2)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--accent-soft)", outline: "1px solid var(--line-strong)" },
  ".cm-lintRange": { backgroundImage: "none", textDecoration: "underline wavy", textUnderlineOffset: "0.25em" },
  ".cm-lintRange-error": { backgroundColor: "var(--danger-soft)", textDecorationColor: "var(--danger)" },
  ".cm-lintRange-warning": { backgroundColor: "var(--warning-soft)", textDecorationColor: "var(--warning)" },
  ".cm-tooltip": { maxWidth: "min(32rem, 90vw)", border: "1px solid var(--line-strong)", background: "var(--surface)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxWidth: "100%", fontFamily: "var(--font-code)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.2rem var(--space-2)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-completionMatchedText": { fontWeight: "700", textDecoration: "none" },
  ".cm-completionDetail": { marginLeft: "0", fontStyle: "normal" },
  // Where there is no room beside the list, it would cover the list.
  ".cm-completionInfo-left-narrow, .cm-completionInfo-right-narrow": { display: "none" },
  ".cm-completionInfo": { fontSize: "var(--text-small)" },
});
