import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { FUNCTION_GROUPS, KEYWORDS } from "../help/vocabulary.js";
import { wordsIn } from "./statements.js";

const LEAST_TYPED = 2;
/** Names are sought only so far into a text, so that typing in a vast one stays quick. */
const MOST_READ = 200_000;

const BUILT_IN: readonly Completion[] = [
  ...[...KEYWORDS, "prefer", "weight", "true", "false"].map((label) => ({ label })),
  ...FUNCTION_GROUPS.flatMap(([, functions]) =>
    functions.map(([label, parameters, info]) => ({ label, detail: `(${parameters})`, info })),
  ),
];

/** Offers the language's words, and those that the model uses elsewhere. */
function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  if (/comment|string/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;
  const typed = /\p{ID_Continue}*$/u.exec(state.sliceDoc(Math.max(pos - 100, 0), pos))?.[0] ?? "";
  const from = pos - typed.length;
  if (/^\d/.test(typed) || (!explicit && typed.length < LEAST_TYPED)) return null;
  const words = wordsIn(
    `${state.sliceDoc(0, Math.min(from, MOST_READ))} ${state.sliceDoc(pos, Math.max(pos, MOST_READ))}`,
  );
  // After a whole word, Enter must still begin a new line.
  if (!explicit && (words.has(typed) || BUILT_IN.some(({ label }) => label === typed))) return null;
  for (const { label } of BUILT_IN) words.delete(label);
  return { from, options: [...Array.from(words, (label) => ({ label, boost: 1 })), ...BUILT_IN] };
}

export const completion: Extension = [
  autocompletion({ override: [complete], icons: false, filterStrict: true }),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
];
