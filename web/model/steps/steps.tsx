import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { TraceStep } from "unriddle";
import { counted, grouped } from "../../common/wording.js";
import type { Input } from "../input.js";
import { useKept, useKeptAnswer } from "../solver/kept.js";
import type { Recording } from "../solver/messages.js";
import { RunNotice } from "../solver/run-notice.js";
import { Assignment } from "./assignment.js";
import { Controls, SPEEDS, type Speed } from "./controls.js";
import { narrate } from "./narration.js";
import { usePlayback } from "./use-playback.js";
import "./steps.css";

const STEPS_RECALLED = 6;

/** The backtracking search of a model, to step through or to play. */
export function StepsView({ input }: { readonly input: Input }): VNode {
  const [run, controls] = useKeptAnswer({ question: "trace", input });
  if (!run?.answer) return <RunNotice run={run} controls={controls} activity="Starting the search…" />;
  if (run.answer.steps.length > 0) return <Stepper key={run.serial} input={input} {...run.answer} />;
  return (
    <p class="notice">
      {run.answer.isWhole
        ? "An unknown has an empty range, so there is no value to try."
        : "This model is too large to step through."}
    </p>
  );
}

/** Why there is no next solution to go to, when `found` have been passed. */
function describeLack({ steps, isWhole }: Pick<Recording, "steps" | "isWhole">, found: number): string {
  const lack = found > 0 ? "no further solution" : "no solution";
  return isWhole
    ? `This search finds ${lack}.`
    : `The first ${grouped(steps.length)} steps hold ${lack}, and no more are kept. Solve or List can look further.`;
}

function Stepper({ input, unknowns, queens, notes, steps, isWhole }: Recording & { readonly input: Input }): VNode {
  const [speed, setSpeed] = useKept<Speed>(input, "speed", "Steady");
  const solutions = useMemo(
    () => steps.flatMap(({ kind }, index) => (kind === "solution" ? [index + 1] : [])),
    [steps],
  );
  const pauses = useMemo(() => [...solutions, steps.length], [solutions, steps]);
  const playback = usePlayback(input, pauses, SPEEDS[speed]);
  const { position } = playback;
  const found = solutions.filter((each) => each <= position).length;
  const step: TraceStep | undefined = steps[position - 1];
  const recalled = steps.slice(Math.max(0, position - 1 - STEPS_RECALLED), Math.max(0, position - 1)).reverse();
  return (
    <>
      <div>
        <h2>Backtracking, step by step</h2>
        <p class="muted">Try a value and test it. When the values run out, step back.</p>
      </div>
      <Controls
        playback={playback}
        length={steps.length}
        nextSolution={solutions[found]}
        lack={describeLack({ steps, isWhole }, found)}
        speed={speed}
        onSpeed={(chosen) => setSpeed(() => chosen)}
      />
      <div class="stage">
        <Assignment unknowns={unknowns} queens={queens} step={step} />
        <div class="story">
          <p class="tally muted small">
            Step {grouped(position)} of {isWhole ? "" : "the first "}
            {grouped(steps.length)} · {counted(found, "solution")} found
          </p>
          {/* Reading every step of an animation aloud would never catch up. */}
          <div class="latest" role="status" aria-live={playback.isPlaying ? "off" : "polite"}>
            {step ? (
              <Narrated step={step} unknowns={unknowns} />
            ) : (
              <p class="step">No unknown has a value yet. Press Step or Play.</p>
            )}
          </div>
          <ol class="earlier small" aria-label="Earlier steps, the latest first">
            {recalled.map((each, index) => (
              <li key={index}>
                <Narrated step={each} unknowns={unknowns} />
              </li>
            ))}
          </ol>
        </div>
      </div>
      {!isWhole && position === steps.length && (
        <p class="notice small">
          The search goes on, but no more steps are kept. A smaller model can be seen to its end.
        </p>
      )}
      {notes.map((note) => (
        <p key={note} class="notice small">
          {note}
        </p>
      ))}
    </>
  );
}

function Narrated({ step, unknowns }: Pick<Recording, "unknowns"> & { readonly step: TraceStep }): VNode {
  const { sign, move, outcome } = narrate(step, unknowns);
  return (
    <p class="step" data-kind={step.kind}>
      <span class="sign" aria-hidden="true">
        {sign}
      </span>
      <span>
        <b>{move}</b> <span>{outcome}</span>
      </span>
    </p>
  );
}
