import type { VNode } from "preact";
import { asSentence } from "../../common/wording.js";
import { Message } from "../message.js";
import type { Question } from "./messages.js";
import type { Controls, Run } from "./use-solver.js";

interface Props<Asked extends Question> {
  readonly run: Run<Asked> | undefined;
  readonly controls: Controls<Asked>;
  /** What the solver is doing meanwhile. */
  readonly activity: string;
}

/** What stands in for an answer that has not come. */
export function RunNotice<Asked extends Question>({ run, controls, activity }: Props<Asked>): VNode {
  if (run?.refusal !== undefined)
    return (
      <p class="notice warning">
        <Message text={asSentence(run.refusal)} />
      </p>
    );
  const isStopped = run?.isRunning === false;
  return (
    <div class="toolbar">
      <p class="muted" role="status">
        {isStopped ? "Stopped." : activity}
      </p>
      <button
        type="button"
        class="button"
        onClick={() =>
          isStopped ? controls.start({ question: run.question, input: run.input, picks: run.picks }) : controls.stop()
        }
      >
        {isStopped ? "Start again" : "Stop"}
      </button>
    </div>
  );
}
