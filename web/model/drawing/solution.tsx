import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted } from "../../common/wording.js";
import { Conditions } from "../conditions/conditions.js";
import type { Input } from "../input.js";
import { Scroller } from "../scroller.js";
import type { Drawn, Found } from "../solver/messages.js";
import { Sections } from "./sections.js";
import { textOf } from "./shapes.js";
import "./drawing.css";

const LONGEST_TEXT = 50_000;

interface Props {
  readonly drawn: Drawn;
  /** What it is a solution of. */
  readonly input: Input;
  /** Further buttons. */
  readonly children?: ComponentChildren;
}

/** One solution in full, drawn or as plain values, and the preferences that it breaks. */
export function Solution({ drawn, input, children }: Props): VNode {
  const [isPlain, setPlain] = useState(false);
  const { solution, drawing, broken } = drawn;
  // Progress comes ten times a second, and should not have any of this drawn again.
  const body = useMemo(
    () => (isPlain ? <Plain solution={solution} /> : <Sections {...drawing} />),
    [isPlain, solution, drawing],
  );
  return (
    <div class="solution stack">
      {body}
      {broken?.length === 0 && <p class="notice good">It meets every preference.</p>}
      {broken && broken.length > 0 && (
        <div class="broken stack">
          <p>
            <b>It breaks {counted(broken.length, "preference")}</b>
          </p>
          <Conditions names={broken} text={input.text} />
        </div>
      )}
      <div class="toolbar">
        <button type="button" class="button" aria-pressed={isPlain} onClick={() => setPlain(!isPlain)}>
          Plain values
        </button>
        {children}
      </div>
    </div>
  );
}

function Plain({ solution }: { readonly solution: Found }): VNode {
  let text = "";
  for (const [name, value] of Object.entries(solution)) {
    if (text.length < LONGEST_TEXT) text += `${name} = ${textOf(value, LONGEST_TEXT - text.length)}\n`;
  }
  return (
    <>
      <Scroller label="The plain values">
        <pre class="plain">{text}</pre>
      </Scroller>
      {text.length >= LONGEST_TEXT && <p class="muted small">This is only the beginning. The CSV has every value.</p>}
    </>
  );
}
