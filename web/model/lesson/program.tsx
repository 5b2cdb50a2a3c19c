import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { copy } from "../../common/clipboard.js";
import { abridged } from "../../common/wording.js";
import type { Input } from "../input.js";
import { Scroller } from "../scroller.js";
import { useKept, useKeptAnswer } from "../solver/kept.js";
import type { Form } from "../solver/messages.js";
import { RunNotice } from "../solver/run-notice.js";

const LANGUAGES = [
  ["js", "JavaScript"],
  ["c", "C"],
] as const;
const LONGEST_SHOWN = 50_000;

interface Props {
  readonly input: Input;
  readonly without: readonly string[];
}

export function Program({ input, without }: Props): VNode {
  const [form, setForm] = useKept<Form>(input, "form", { language: "js", plain: true });
  const [run, controls] = useKeptAnswer({ question: "program", input, form, without });
  const [copied, setCopied] = useState<{ readonly program: string; readonly isDone: boolean }>();
  const program = run?.answer;
  const choice = (label: string, isChosen: boolean, change: Partial<Form>): VNode => (
    <button
      key={label}
      type="button"
      class="button"
      aria-pressed={isChosen}
      onClick={() => setForm((earlier) => ({ ...earlier, ...change }))}
    >
      {label}
    </button>
  );
  return (
    <section class="part">
      <div>
        <h2>The search as a program</h2>
        <p class="muted">
          {form.plain
            ? "Written to be read. It makes only the reductions that its comments name."
            : "The planned loops themselves, written for speed."}
        </p>
      </div>
      <div class="toolbar forms">
        <fieldset class="toolbar" aria-label="Form">
          {choice("Plain", form.plain, { plain: true })}
          {choice("Fast", !form.plain, { plain: false })}
        </fieldset>
        <fieldset class="toolbar" aria-label="Language">
          {LANGUAGES.map(([language, label]) => choice(label, language === form.language, { language }))}
        </fieldset>
        <button
          type="button"
          class="button quiet"
          aria-live="polite"
          aria-disabled={program === undefined}
          onClick={async () => program !== undefined && setCopied({ program, isDone: await copy(program) })}
        >
          {!copied || copied.program !== program ? "Copy" : copied.isDone ? "Copied" : "Cannot copy"}
        </button>
      </div>
      {program === undefined ? (
        <RunNotice run={run} controls={controls} activity="Writing the program…" />
      ) : (
        <Listing program={program} />
      )}
    </section>
  );
}

function Listing({ program }: { readonly program: string }): VNode {
  const parts = abridged(program, LONGEST_SHOWN).split(/^( *\/\/.*)/m);
  return (
    <>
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
    </>
  );
}
