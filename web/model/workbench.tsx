import type { EditorView } from "@codemirror/view";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { EngineName } from "unriddle";
import { Answer } from "./answer/answer.js";
import { CheatSheet } from "./cheat-sheet.js";
import { Editor, goToFault } from "./editor/editor.js";
import { FaultList } from "./editor/fault-list.js";
import { useCheck } from "./editor/use-check.js";
import { type Input, NO_DATA } from "./input.js";
import { LessonView } from "./lesson/lesson.js";
import { type Asked, Questions } from "./questions.js";
import { useSolver } from "./solver/use-solver.js";
import type { Source } from "./source/open.js";
import { Picker } from "./source/picker.js";
import { Share } from "./source/share.js";
import { useEdited } from "./source/use-source.js";
import { StepsView } from "./steps/steps.js";
import { Tabs } from "./tabs.js";

const VIEWS = ["Answer", "Lesson", "Step through"] as const;
export type View = (typeof VIEWS)[number];

interface Props {
  readonly opened: Source;
  readonly view: View;
  readonly onView: (view: View) => void;
}

/** The editor, and beside it what the solver makes of its text. */
export function Workbench({ opened, view, onView }: Props): VNode {
  const [source, edit] = useEdited(opened);
  const { text } = source;
  const input = useMemo((): Input => ({ text, data: NO_DATA }), [text]);
  const [first] = useState(input);
  const check = useCheck(input);
  const [run, solver] = useSolver<Asked>();
  const [engine, setEngine] = useState<EngineName>("auto");
  const editor = useRef<EditorView>(null);

  // The examples are known to be quick. Anything else waits to be asked.
  useEffect(() => {
    if (opened.origin === "example") solver.start({ question: "solve", input: first });
  }, [opened, first, solver]);

  function ask(question: Asked): void {
    solver.start({ question, input, engine });
    onView("Answer");
  }

  const checked = check?.input ?? first;
  return (
    <div class="workbench">
      <h1 class="visually-hidden">Write a model, and watch the search</h1>
      <section class="card source" aria-label="The model">
        <div class="toolbar">
          <Picker source={source} />
          <Share text={text} />
        </div>
        {source.trouble && (
          <p class="notice warning" role="alert">
            {source.trouble}
          </p>
        )}
        <Editor
          firstText={opened.text}
          faults={check?.input === input ? check.faults : undefined}
          viewRef={editor}
          onEdit={edit}
          onSubmit={() => ask("solve")}
        />
        <Questions
          isRunning={run?.isRunning === true}
          engine={engine}
          onEngine={setEngine}
          onAsk={ask}
          onStop={solver.stop}
        />
        <FaultList
          faults={check?.faults ?? []}
          onChoose={(fault) => editor.current && goToFault(editor.current, fault)}
        />
        <CheatSheet />
      </section>
      <section class="card views" aria-label="What the solver makes of it">
        <Tabs names={VIEWS} chosen={view} onChoose={onView}>
          {view === "Answer" && <Answer key={run?.serial} run={run} input={input} />}
          {view === "Lesson" && <LessonView input={checked} />}
          {view === "Step through" && <StepsView input={checked} />}
        </Tabs>
      </section>
    </div>
  );
}
