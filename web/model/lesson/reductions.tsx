import type { VNode } from "preact";
import type { Explanation } from "unriddle";
import { grouped } from "../../common/wording.js";

const MOST_REDUCTIONS = 60;

interface SwitchesProps {
  /** Those that the searches make. Switching one off may bring in another. */
  readonly rules: readonly string[];
  readonly without: readonly string[];
  readonly onToggle: (rule: string) => void;
}

export function Switches({ rules, without, onToggle }: SwitchesProps): VNode {
  return (
    <fieldset class="switches toolbar">
      <legend class="small">Switch a reduction off, to see what it saves</legend>
      {rules.map((rule) => (
        <label key={rule} class="button">
          <input type="checkbox" checked={!without.includes(rule)} onChange={() => onToggle(rule)} />
          {rule}
        </label>
      ))}
    </fieldset>
  );
}

export function Reductions({ reductions, status }: Explanation): VNode {
  return (
    <section class="part">
      <h2>How the search is made smaller</h2>
      {reductions.length === 0 && (
        <p class="muted">
          {status === "stopped" ? "No reduction was found before the stop." : "No reduction is made."}
        </p>
      )}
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
