import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { grouped } from "../../common/wording.js";
import { DownloadCsv } from "../answer/download-csv.js";
import { Solution } from "../drawing/solution.js";
import type { Input } from "../input.js";
import type { Answers, Cell, Field, Picks } from "../solver/messages.js";
import { RunNotice } from "../solver/run-notice.js";
import { type Controls, type Run, useSolver } from "../solver/use-solver.js";
import { Blame, type Wish } from "./blame.js";
import "./configure.css";

interface Props {
  readonly input: Input;
  readonly picks: Picks;
  readonly onPicks: (picks: Picks) => void;
}

/** Keeps `question` asked about the picks. The last item is the latest answer, which stays while the next is awaited. */
function usePicked<Asked extends "survey" | "complete">(
  question: Asked,
  input: Input,
  picks: Picks,
): [Run<Asked> | undefined, Controls<Asked>, Answers[Asked] | undefined] {
  const [run, controls] = useSolver<Asked>();
  const latest = useRef<Answers[Asked] | undefined>(undefined);
  useEffect(() => controls.start({ question, input, picks }), [controls, question, input, picks]);
  if (run && !run.isRunning) latest.current = run.answer;
  return [run, controls, latest.current];
}

function without(picks: Picks, name: string): Picks {
  return new Map([...picks].filter(([other]) => other !== name));
}

/** The model as a form: pick values, see which others that rules out, and ask why. */
export function ConfigureView({ input, picks, onPicks }: Props): VNode {
  const [run, controls, survey] = usePicked("survey", input, picks);
  const [wish, setWish] = useState<Wish>();
  if (!survey) return <RunNotice run={run} controls={controls} activity="Finding the possible values…" />;
  if (survey.fields.length === 0) {
    return (
      <p class="notice">This model shows nothing to pick: no enum, no true or false, and no short range of numbers.</p>
    );
  }
  function change(next: Picks): void {
    setWish(undefined);
    onPicks(next);
  }
  function choose({ name, ruledOut }: Field, value: Cell): void {
    if (picks.get(name) === value) change(without(picks, name));
    else if (!ruledOut.includes(value)) change(new Map(picks).set(name, value));
    else setWish(wish?.name === name && wish.value === value ? undefined : { name, value });
  }
  const blame = { input, picks, onDrop: (name: string) => change(without(picks, name)) };
  const isSettled = run?.picks === picks && !run.isRunning;
  return (
    <>
      <div class="configure-head">
        <h2>Pick values, and see what is left</h2>
        <button type="button" class="button" aria-disabled={picks.size === 0} onClick={() => change(new Map())}>
          Clear picks
        </button>
        <p class="muted">A value that no solution allows is struck out. Press it to ask why.</p>
      </div>
      {survey.status === "stopped" && (
        <p class="notice warning">The search took too long, so some impossible values may not be struck out.</p>
      )}
      {survey.status === "unsatisfiable" && isSettled && <Blame {...blame} />}
      <div class="fields" aria-busy={!isSettled}>
        {survey.fields.map((field) => (
          <Options key={field.name} field={field} picked={picks.get(field.name)} onChoose={choose}>
            {wish?.name === field.name && field.ruledOut.includes(wish.value) && <Blame {...blame} wish={wish} />}
          </Options>
        ))}
      </div>
      {!survey.isWhole && (
        <p class="muted small">These are the first {grouped(survey.fields.length)} values of the model.</p>
      )}
      <Completion input={input} picks={picks} />
    </>
  );
}

interface OptionsProps {
  readonly field: Field;
  readonly picked: Cell | undefined;
  readonly onChoose: (field: Field, value: Cell) => void;
  readonly children: VNode | false;
}

function Options({ field, picked, onChoose, children }: OptionsProps): VNode {
  const { name, options, ruledOut } = field;
  const isForced = picked === undefined && ruledOut.length === options.length - 1;
  return (
    <fieldset>
      <legend>{name}</legend>
      <div class="options">
        {options.map((option) => {
          const state = ruledOut.includes(option) ? "impossible" : isForced ? "forced" : undefined;
          return (
            <button
              key={String(option)}
              type="button"
              class="button"
              data-state={state}
              aria-pressed={option === picked}
              aria-label={state && `${option}, ${state === "forced" ? "the only one left" : "impossible: ask why"}`}
              onClick={() => onChoose(field, option)}
            >
              {String(option)}
            </button>
          );
        })}
      </div>
      {children}
    </fieldset>
  );
}

function Completion({ input, picks }: Omit<Props, "onPicks">): VNode | null {
  const [run, , answer] = usePicked("complete", input, picks);
  const lead = answer?.lead;
  if (!lead) return null;
  const kind = answer.status === "optimal" ? "The best solution" : "A solution";
  return (
    <div class="completion stack" aria-busy={run?.isRunning}>
      <h2>
        {kind} {picks.size > 0 ? "with these picks" : "with nothing picked"}
      </h2>
      {lead.objective !== undefined && (
        <p class="muted">
          The objective is {(lead.objectives ?? [lead.objective]).map(grouped).join(", then ")}.
          {answer.status !== "optimal" && " There may be a better one."}
        </p>
      )}
      <Solution drawn={lead} input={input}>
        {!run?.isRunning && <DownloadCsv label="Download CSV" input={input} found={() => lead.solution} />}
      </Solution>
    </div>
  );
}
