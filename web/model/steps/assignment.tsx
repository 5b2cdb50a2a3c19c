import type { VNode } from "preact";
import type { TraceStep } from "unriddle";
import { Chessboard } from "../chessboard.js";
import { partsOf } from "../drawing/shapes.js";
import { Scroller } from "../scroller.js";
import type { Recording } from "../solver/messages.js";
import { subjectOf } from "./narration.js";

interface Props extends Pick<Recording, "unknowns" | "queens"> {
  /** Undefined before the first step. */
  readonly step: TraceStep | undefined;
}

/** The values that the unknowns have at one step. */
export function Assignment({ unknowns, queens, step }: Props): VNode {
  const values = step?.values ?? [];
  const subject = step && subjectOf(step);
  const culprits = step?.kind === "fail" ? step.culprits : [];
  const parts = unknowns.map(({ name }) => partsOf(name));
  if (queens !== undefined && parts.every(([array]) => array === queens)) {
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
  for (const [position, [array]] of parts.entries()) rows.set(array, [...(rows.get(array) ?? []), position]);
  // The rows of a grid share the labels of the first.
  const indices = Array.from(rows.values(), (positions) => positions.map((position) => parts[position][1]).join());
  const isLabelled = (row: number): boolean => indices[row] !== "" && indices[row] !== indices[row - 1];
  return (
    <Scroller label="The values so far">
      <dl class="assignment">
        {Array.from(rows, ([name, positions], row) => (
          <div key={name}>
            <dt>{name}</dt>
            {positions.map((position) => (
              <dd
                key={position}
                title={unknowns[position].name}
                class={culprits.includes(position) ? "culprit" : position < values.length ? "assigned" : undefined}
                aria-current={position === subject}
              >
                {isLabelled(row) && <small>{parts[position][1]} </small>}
                <span>{String(values[position] ?? "·")}</span>
              </dd>
            ))}
          </div>
        ))}
      </dl>
    </Scroller>
  );
}
