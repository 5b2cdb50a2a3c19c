import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { copy } from "../../common/clipboard.js";
import { abridged } from "../../common/wording.js";
import { Scroller } from "../scroller.js";
import type { Language } from "../solver/messages.js";

const LANGUAGES = [
  ["js", "JavaScript"],
  ["c", "C"],
] as const;
const LONGEST_SHOWN = 50_000;

export function Program({ programs }: { readonly programs: Readonly<Record<Language, string>> }): VNode {
  const [language, setLanguage] = useState<Language>("js");
  const [copied, setCopied] = useState<{ readonly program: string; readonly isDone: boolean }>();
  const program = programs[language];
  const parts = abridged(program, LONGEST_SHOWN).split(/^( *\/\/.*)/m);
  return (
    <section class="part">
      <div class="toolbar">
        <h2>The planned loops as a program</h2>
        {LANGUAGES.map(([each, name]) => (
          <button
            key={each}
            type="button"
            class="button"
            aria-pressed={each === language}
            onClick={() => setLanguage(each)}
          >
            {name}
          </button>
        ))}
        <button
          type="button"
          class="button quiet"
          aria-live="polite"
          onClick={async () => setCopied({ program, isDone: await copy(program) })}
        >
          {copied?.program !== program ? "Copy" : copied.isDone ? "Copied" : "Cannot copy"}
        </button>
      </div>
      <Scroller label="The program">
        <pre class="program">
          {parts.map((part, index) => (
            <span key={index} class={index % 2 === 1 ? "code-comment" : undefined}>
              {part}
            </span>
          ))}
        </pre>
      </Scroller>
      {program.length > LONGEST_SHOWN && <p class="muted small">This is its beginning. Copy takes it all.</p>}
    </section>
  );
}
