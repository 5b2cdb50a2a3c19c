import type { VNode } from "preact";
import { asSentence, grouped } from "../../common/wording.js";
import { Conditions } from "../conditions/conditions.js";
import { Disclosure } from "../disclosure.js";
import { Solution } from "../drawing/solution.js";
import { type Input, isSameInput } from "../input.js";
import { Message } from "../message.js";
import type { Asked } from "../questions.js";
import type { Run } from "../solver/use-solver.js";
import { Course } from "./course.js";
import { DownloadCsv } from "./download-csv.js";
import { Listing } from "./listing.js";
import { figuresOf, solutionsFound, verdictOn } from "./verdict.js";
import "./answer.css";

interface Props {
  readonly run: Run<Asked> | undefined;
  /** The model as it now stands. */
  readonly input: Input;
}

export function Answer({ run, input }: Props): VNode {
  if (!run) return <Invitation />;
  const { headline, remark } =
    run.refusal === undefined ? verdictOn(run) : { headline: "No answer", remark: undefined };
  const { lead, history } = run;
  const isProved = run.answer?.status === "optimal";
  const course = history && run.answer?.status !== "unsatisfiable" && (
    <Course
      history={history}
      objectives={lead?.objectives}
      seconds={(run.answer?.stats ?? run.progress)?.seconds ?? 0}
    />
  );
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
      {!isProved && course}
      {run.question === "solve" && lead && (
        <Solution drawn={lead} input={run.input}>
          <DownloadCsv label="Download CSV" input={run.input} found={() => lead.solution} />
        </Solution>
      )}
      {run.question === "why" && run.answer && <Conditions names={run.answer.conflict} text={run.input.text} />}
      {lead && run.rows.length > 0 && <Listing rows={run.rows} lead={lead} input={run.input} />}
      {run.question === "list" && run.rows.length > 0 && solutionsFound(run) > run.rows.length && (
        <p class="muted small">The table keeps {grouped(run.rows.length)} of them, and the rest are only counted.</p>
      )}
      {isProved && course && <Disclosure summary="How the search closed in">{course}</Disclosure>}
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
