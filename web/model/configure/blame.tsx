import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Conditions } from "../conditions/conditions.js";
import type { Input } from "../input.js";
import type { Cell, Picks } from "../solver/messages.js";
import { RunNotice } from "../solver/run-notice.js";
import { useSolver } from "../solver/use-solver.js";

/** An option that the user has asked about. */
export interface Wish {
  readonly name: string;
  readonly value: Cell;
}

interface Props {
  readonly input: Input;
  readonly picks: Picks;
  /** With none, the question is why the picks themselves leave no solution. */
  readonly wish?: Wish;
  readonly onDrop: (name: string) => void;
}

/** The picks and the conditions that together rule something out. */
export function Blame({ input, picks, wish, onDrop }: Props): VNode {
  const [run, controls] = useSolver<"blame">();
  useEffect(() => {
    controls.start({ question: "blame", input, picks: wish ? new Map(picks).set(wish.name, wish.value) : picks });
  }, [controls, input, picks, wish]);
  const answer = run?.answer?.status === "stopped" ? undefined : run?.answer;
  const culprits = answer?.picked.filter((name) => name !== wish?.name) ?? [];
  const subject = wish ? `${wish.name} cannot be ${wish.value}` : "There is no solution";
  const hasReasons = answer && answer.conflict.length + culprits.length > 0;
  return (
    <div class="blame stack">
      {!answer && <RunNotice run={run} controls={controls} activity="Looking for the reason…" />}
      <p role="status" hidden={!answer}>
        {answer && <b>{hasReasons ? `${subject}, because of:` : `${subject}, by the way that it is declared.`}</b>}
      </p>
      {culprits.length > 0 && (
        <ul class="conditions">
          {culprits.map((name) => (
            <li key={name}>
              <div class="statement">
                <span class="title">
                  your pick <b>{`${name} = ${picks.get(name)}`}</b>
                </span>
                <button
                  type="button"
                  class="link small"
                  aria-label={`Drop the pick of ${name}`}
                  onClick={() => onDrop(name)}
                >
                  Drop
                </button>
              </div>
            </li>
          ))}
        </ul>
      )}
      {answer && <Conditions names={answer.conflict} text={input.text} />}
    </div>
  );
}
