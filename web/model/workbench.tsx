import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { EngineName } from "unriddle";
import { download } from "../common/download.js";
import { Answer } from "./answer/answer.js";
import { type Written, WrittenContext } from "./conditions/conditions.js";
import { ConfigureView } from "./configure/configure.js";
import { FaultList } from "./editor/fault-list.js";
import { useCheck } from "./editor/use-check.js";
import { CheatSheet } from "./help/cheat-sheet.js";
import { LessonView } from "./lesson/lesson.js";
import { type Asked, Questions } from "./questions.js";
import { Sheets, type Sought } from "./sheets.js";
import type { Picks } from "./solver/messages.js";
import { useSolver } from "./solver/use-solver.js";
import type { Source } from "./source/open.js";
import { Picker } from "./source/picker.js";
import { Share } from "./source/share.js";
import { useEdited } from "./source/use-source.js";
import { StepsView } from "./steps/steps.js";
import { Tabs } from "./tabs.js";

const VIEWS = ["Answer", "Lesson", "Step through", "Configure"] as const;
export type View = (typeof VIEWS)[number];

interface Props {
  readonly opened: Source;
  /** Whether another model was open before this one. */
  readonly isReopened: boolean;
  readonly view: View;
  readonly onView: (view: View) => void;
}

/** The model and its data, and beside them what the solver makes of them. */
export function Workbench({ opened, isReopened, view, onView }: Props): VNode {
  const [source, edit] = useEdited(opened);
  const { input } = source;
  const check = useCheck(input);
  const [run, solver] = useSolver<Asked>();
  const [engine, setEngine] = useState<EngineName>("auto");
  const [picks, setPicks] = useState<Picks>(new Map());
  const [sought, setSought] = useState<Sought>();

  // The examples are known to be quick. Anything else waits to be asked.
  useEffect(() => {
    if (opened.origin === "example") solver.start({ question: "solve", input: opened.input });
  }, [opened, solver]);

  function ask(question: Asked): void {
    solver.start({ question, input, engine });
    onView("Answer");
  }

  const checked = check?.input ?? opened.input;
  const written = useMemo((): Written => ({ text: checked.text, goToLine: (line) => setSought({ line }) }), [checked]);
  return (
    <div class="workbench">
      <h1 class="visually-hidden">Write a model, and watch the search</h1>
      <div class="side stack">
        <section class="card source" aria-label="The model">
          <div class="toolbar">
            <Picker source={source} isReopened={isReopened} />
            <button
              type="button"
              class="button"
              aria-label="Download the model"
              onClick={() => download("model.riddle", "application/octet-stream", input.text)}
            >
              Download
            </button>
            <Share input={input} />
          </div>
          {source.trouble && (
            <p class="notice warning" role="alert">
              {source.trouble}
            </p>
          )}
          <Sheets
            input={input}
            faults={check?.input === input ? check.faults : undefined}
            sought={sought}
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
          <FaultList faults={check?.faults ?? []} onChoose={(fault) => setSought({ fault })} />
        </section>
        <CheatSheet />
      </div>
      <section class="card views" aria-label="What the solver makes of it">
        <WrittenContext.Provider value={written}>
          <Tabs names={VIEWS} chosen={view} onChoose={onView}>
            {view === "Answer" && <Answer key={run?.serial} run={run} input={input} />}
            {view === "Lesson" && <LessonView input={checked} />}
            {view === "Step through" && <StepsView input={checked} />}
            {view === "Configure" && <ConfigureView input={checked} picks={picks} onPicks={setPicks} />}
          </Tabs>
        </WrittenContext.Provider>
      </section>
    </div>
  );
}
