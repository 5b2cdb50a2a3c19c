import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { EngineName } from "unriddle";

const QUESTIONS = [
  { question: "solve", label: "Solve", title: "One solution, or the best (Ctrl+Enter)" },
  { question: "list", label: "List", title: "Every solution, or each improvement on the last" },
  { question: "count", label: "Count", title: "How many solutions there are, whatever the objective" },
  { question: "why", label: "Why", title: "If there is no solution, which conditions are to blame" },
] as const;

const ENGINES: readonly EngineName[] = ["auto", "exhaustive", "backtrack", "loops", "learning", "components"];

/** As in model.css. */
const SIDE_BY_SIDE = "(min-width: 60rem)";

/** What the user can ask with a button. */
export type Asked = (typeof QUESTIONS)[number]["question"];

interface Props {
  readonly isRunning: boolean;
  readonly engine: EngineName;
  readonly onEngine: (engine: EngineName) => void;
  readonly onAsk: (question: Asked) => void;
  readonly onStop: () => void;
}

export function Questions({ isRunning, engine, onEngine, onAsk, onStop }: Props): VNode {
  const bar = useRef<HTMLDivElement>(null);
  function ask(question: Asked): void {
    onAsk(question);
    // Where the answer is under the editor, it is brought into sight with Stop still above it.
    if (!matchMedia(SIDE_BY_SIDE).matches) bar.current?.scrollIntoView();
  }
  return (
    <div class="toolbar questions" ref={bar}>
      {QUESTIONS.map(({ question, label, title }) => (
        <button
          key={question}
          type="button"
          class={question === "solve" ? "button primary" : "button"}
          title={title}
          onClick={() => ask(question)}
        >
          {label}
        </button>
      ))}
      {/* A button that is really disabled would drop the keyboard's focus as the search ends. */}
      <button type="button" class="button stop" aria-disabled={!isRunning} onClick={onStop}>
        Stop
      </button>
      <label class="engine muted">
        Engine
        <select
          class="field"
          value={engine}
          onChange={({ currentTarget }) => onEngine(ENGINES[currentTarget.selectedIndex])}
        >
          {ENGINES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
    </div>
  );
}
