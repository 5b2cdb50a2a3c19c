import type { VNode } from "preact";
import type { Explanation } from "unriddle";
import { counted } from "../../common/wording.js";
import type { Input } from "../input.js";
import { keptAnswer, useKept, useKeptAnswer } from "../solver/kept.js";
import { RunNotice } from "../solver/run-notice.js";
import { Chart } from "./chart.js";
import { Program } from "./program.js";
import { Reductions, Switches } from "./reductions.js";
import { type Way, waysOf } from "./ways.js";
import "./lesson.css";

interface Switched {
  readonly without: readonly string[];
  /** The switches that have been shown. They stay, so that none moves from under the pointer. */
  readonly shown: readonly string[];
}

/** Several ways to search one model, and how the planned ones get away with so little. */
export function LessonView({ input }: { readonly input: Input }): VNode {
  const [{ without, shown }, setSwitched] = useKept<Switched>(input, "switches", { without: [], shown: [] });
  const [run, controls] = useKeptAnswer({ question: "lesson", input, without });
  const current = run?.answer;
  const whole = keptAnswer({ question: "lesson", input });
  const notice = <RunNotice run={run} controls={controls} activity="Measuring the searches…" />;
  if (!whole) return notice;

  const made = [whole, current].flatMap((each) => each?.reductions.map(({ rule }) => rule) ?? []);
  const rules = [...new Set([...shown, ...made])];
  function toggle(rule: string): void {
    const others = without.filter((each) => each !== rule);
    setSwitched(() => ({ without: others.length < without.length ? others : [...others, rule], shown: rules }));
  }
  const ways = waysOf(whole, current, without.length > 0);
  return (
    <>
      <section class="part">
        <div>
          <h2>Ways to search</h2>
          <p class="muted">How many states each way visits. {describeCount(whole)}</p>
        </div>
        {whole.notes.length > 0 && <p class="notice small">{whole.notes.join(" ")}</p>}
        {rules.length > 0 && <Switches rules={rules} without={without} onToggle={toggle} />}
        <Chart ways={ways} />
        {(!current || current.status === "stopped") && notice}
        <p class="effect" role="status">
          {current && without.length > 0 && describeEffect(ways)}
        </p>
      </section>
      {current && <Reductions {...current} />}
      {whole.solving.length > 0 && (
        <section class="part">
          <h2>What Solve does</h2>
          <p>{whole.solving.join(" ")}</p>
        </section>
      )}
      <Program input={input} without={without} />
    </>
  );
}

function describeCount({ count, isCountExact }: Explanation): string {
  if (!isCountExact && count === 0n) return "The number of solutions is not known.";
  return `This model has ${isCountExact ? "" : "at least "}${counted(count, "solution")}.`;
}

/** What switching off has cost, where both figures are known well enough to tell. */
function describeEffect(ways: readonly Way[]): string {
  const compared = ways.flatMap(({ name, visits, usually }) => (visits && usually ? { name, visits, usually } : []));
  const growths = compared.flatMap(({ name, visits, usually }) => {
    const extra = visits.states - usually.states;
    if (!usually.isExact || extra <= 0n) return [];
    return `${name}: ${visits.isExact ? "" : "at least "}${counted(extra, "more state")}.`;
  });
  if (growths.length > 0) return growths.join(" ");
  return compared.every(({ visits, usually }) => visits.isExact && usually.isExact)
    ? "No more states are visited. Another reduction may stand in, or this one only saves work within a state."
    : "A search that is cut short cannot show the difference. Try a smaller model.";
}
