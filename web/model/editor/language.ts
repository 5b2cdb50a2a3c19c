// Colours the `.riddle` language word by word. What a text means, and what is wrong with it, is for `parse` to say.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { KEYWORDS } from "../help/vocabulary.js";
import { completion } from "./completion.js";

const WORD = /^[\p{ID_Start}_]\p{ID_Continue}*/u;
const QUOTED = /^(?:"(?:\\.|[^"])*"?|'(?:\\.|[^'])*'?|[“„「][^“”」]*[“”」]?|‘[^’]*’?)/;

interface State {
  isInComment: boolean;
}

/** `prefer` and `weight` are words of the language only at the head of a preference, and names anywhere else. */
function isOfPreference(word: string, { string, start, pos }: StringStream): boolean {
  const [before, after] = [string.slice(0, start), string.slice(pos)];
  if (word === "prefer") return /(?:^|;)\s*$/.test(before);
  return (
    word === "weight" &&
    /(?:^|;)\s*prefer\s*(?:["'“„「‘].*["'“”」’]\s*)?$/.test(before) &&
    /^\s*[\p{ID_Continue}(]/u.test(after)
  );
}

function token(stream: StringStream, state: State): string | null {
  if (state.isInComment || stream.match("/*")) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^(?:#|\/\/).*/)) return "comment";
  if (stream.match(QUOTED)) return "string";
  if (stream.match(/^\d[\d_]*(?:\.\d[\d_]*)?/)) return "number";
  if (!stream.match(WORD)) {
    stream.next();
    return null;
  }
  const word = stream.current();
  if (KEYWORDS.includes(word)) return "keyword";
  if (isOfPreference(word, stream)) return "keyword";
  if (word === "true" || word === "false") return "number";
  return stream.peek() === "(" ? "variableName.function" : null;
}

export const riddle: Extension = [
  EditorView.lineWrapping,
  completion,
  StreamLanguage.define<State>({
    startState: () => ({ isInComment: false }),
    token,
    languageData: { commentTokens: { line: "//" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, class: "code-keyword" },
      { tag: tags.comment, class: "code-comment" },
      { tag: tags.string, class: "code-string" },
      { tag: tags.number, class: "code-number" },
      { tag: tags.function(tags.variableName), class: "code-function" },
    ]),
  ),
];
