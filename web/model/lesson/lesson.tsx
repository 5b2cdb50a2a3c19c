import type { VNode } from "preact";
import type { Explanation } from "unriddle";
import { counted, grouped } from "../../common/wording.js";
import type { Input } from "../input.js";
import { RunNotice } from "../solver/run-notice.js";
import { useAnswer } from "../solver/use-solver.js";
import { Chart } from "./chart.js";
import { Program } from "./program.js";
import "./lesson.css";

const MOST_REDUCTIONS = 60;

/** Three ways to search one model, and how the last gets away with so little. */
export function LessonView({ input }: { readonly input: Input }): VNode {
  const [run, controls] = useAnswer("lesson", input);
  const lesson = run?.answer;
  const notice = <RunNotice run={run} controls={controls} activity="Measuring three ways to search…" />;
  if (!lesson) return notice;
  return (
    <>
      {lesson.status === "stopped" && notice}
      <section class="part">
        <div>
          <h2>Three ways to search</h2>
          <p class="muted">
            The states that each visits to find every solution. This model has{" "}
            {lesson.visits.loops.isExact ? "" : "at least "}
            {counted(lesson.count, "solution")}.
          </p>
        </div>
        <Chart visits={lesson.visits} />
        {lesson.notes.map((note) => (
          <p key={note} class="notice small">
            {note}
          </p>
        ))}
      </section>
      {(lesson.status !== "stopped" || lesson.reductions.length > 0) && <Reductions reductions={lesson.reductions} />}
      {lesson.programs && <Program programs={lesson.programs} />}
    </>
  );
}

function Reductions({ reductions }: Pick<Explanation, "reductions">): VNode {
  return (
    <section class="part">
      <h2>How the search is made smaller</h2>
      {reductions.length === 0 && <p class="muted">No reduction applies to this model.</p>}
      <ul class="reductions">
        {reductions.slice(0, MOST_REDUCTIONS).map(({ rule, text }, index) => (
          <li key={index}>
            <b>{rule}</b> <span>{text}</span>
          </li>
        ))}
      </ul>
      {reductions.length > MOST_REDUCTIONS && (
        <p class="muted">And {grouped(reductions.length - MOST_REDUCTIONS)} more.</p>
      )}
    </section>
  );
}
