import type { VNode } from "preact";
import { asSentence, grouped } from "../../common/wording.js";
import { type Input, isSameInput } from "../input.js";
import { Message } from "../message.js";
import type { Asked } from "../questions.js";
import type { Run } from "../solver/use-solver.js";
import { Listing } from "./listing.js";
import { Solution } from "./solution.js";
import { figuresOf, solutionsFound, verdictOn } from "./verdict.js";
import "./answer.css";

const MOST_CONDITIONS = 500;

interface Props {
  readonly run: Run<Asked> | undefined;
  /** The model as it now stands. */
  readonly input: Input;
}

export function Answer({ run, input }: Props): VNode {
  if (!run) return <Invitation />;
  const { headline, remark } =
    run.refusal === undefined ? verdictOn(run) : { headline: "No answer", remark: undefined };
  return (
    <>
      {!isSameInput(run.input, input) && <p class="notice small">The model has changed since this was asked.</p>}
      <div class="verdict">
        <div role="status">
          <h2>{headline}</h2>
          {remark && <p>{remark}</p>}
          {run.refusal !== undefined && (
            <p>
              <Message text={asSentence(run.refusal)} />
            </p>
          )}
        </div>
        <p class="muted small figures">{figuresOf(run)}</p>
        {run.isRunning && <Meter share={run.progress?.share} />}
      </div>
      {run.question === "solve" && run.answer?.solution && <Solution solution={run.answer.solution} />}
      {run.question === "why" && run.answer && <Conflict conditions={run.answer.conflict} />}
      {run.rows.length > 0 && <Listing rows={run.rows} />}
      {run.question === "list" && run.rows.length > 0 && solutionsFound(run) > run.rows.length && (
        <p class="muted small">
          The table keeps {grouped(run.rows.length)} of them. The command line can list them all.
        </p>
      )}
    </>
  );
}

/** A bar with no value moves by itself. */
function Meter({ share }: { readonly share: number | undefined }): VNode {
  const label = "Share of the search that is done";
  return share === undefined ? (
    <progress key="unknown" aria-label={label} />
  ) : (
    <progress aria-label={label} value={share} />
  );
}

function Conflict({ conditions }: { readonly conditions: readonly string[] }): VNode | null {
  if (conditions.length === 0) return null;
  return (
    <ul class="conflict">
      {conditions.slice(0, MOST_CONDITIONS).map((condition, index) => (
        <li key={index}>{condition}</li>
      ))}
      {conditions.length > MOST_CONDITIONS && <li>and {grouped(conditions.length - MOST_CONDITIONS)} more</li>}
    </ul>
  );
}

function Invitation(): VNode {
  return (
    <div class="verdict">
      <h2>State the unknowns and the conditions, then ask</h2>
      <p class="muted">
        <b>Solve</b> finds one solution, or the best. <b>List</b> finds them all, and <b>Count</b> says how many there
        are. If there is none, <b>Why</b> names the conditions to blame.
      </p>
    </div>
  );
}
