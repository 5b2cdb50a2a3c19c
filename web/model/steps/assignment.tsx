import type { VNode } from "preact";
import type { TraceStep } from "unriddle";
import { Chessboard, isQueensName } from "../chessboard.js";
import { Scroller } from "../scroller.js";
import type { Recording } from "../solver/messages.js";
import { subjectOf } from "./narration.js";

interface Props {
  readonly unknowns: Recording["unknowns"];
  /** Undefined before the first step. */
  readonly step: TraceStep | undefined;
}

/** `g[2][3]` is in the row `g[2]`; a plain name is a row by itself. */
function rowNameOf(name: string): string {
  return name.replace(/\[[^[]*$/, "");
}

function areQueens(unknowns: Props["unknowns"], step: Props["step"]): boolean {
  const fits = ({ name, min, max }: Props["unknowns"][number]): boolean =>
    isQueensName(rowNameOf(name)) && max - min + 1 === unknowns.length;
  return unknowns.length > 0 && unknowns.every(fits) && (step?.values ?? []).every(Number.isInteger);
}

/** The values that the unknowns have at one step. */
export function Assignment({ unknowns, step }: Props): VNode {
  const values = step?.values ?? [];
  const subject = step && subjectOf(step);
  const culprits = step?.kind === "fail" ? step.culprits : [];
  if (areQueens(unknowns, step)) {
    const columns = values.map((value, row) => Number(value) - unknowns[row].min);
    return (
      <Chessboard
        size={unknowns.length}
        columns={columns}
        label={values.length === 0 ? "An empty chessboard" : `Queens in columns ${values.join(", ")}`}
        row={subject}
        triedBefore={step?.kind === "back" ? unknowns.length : columns.at(-1)}
        culprits={culprits}
      />
    );
  }

  const rows = new Map<string, number[]>();
  for (const [position, { name }] of unknowns.entries()) {
    rows.set(rowNameOf(name), [...(rows.get(rowNameOf(name)) ?? []), position]);
  }
  return (
    <Scroller label="The values so far">
      <dl class="assignment">
        {Array.from(rows, ([name, positions]) => (
          <div key={name}>
            <dt>{name}</dt>
            {positions.map((position) => (
              <dd
                key={position}
                title={unknowns[position].name}
                class={culprits.includes(position) ? "culprit" : position < values.length ? "assigned" : undefined}
                aria-current={position === subject}
              >
                {String(values[position] ?? "·")}
              </dd>
            ))}
          </div>
        ))}
      </dl>
    </Scroller>
  );
}
