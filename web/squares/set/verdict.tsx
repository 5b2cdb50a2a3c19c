// What a survey says, in words and as marks for the board.

import type { VNode } from "preact";
import { capitalized, grouped, MOST_DIGITS } from "../../common/wording.js";
import { type Marks, outlines, spots } from "../board/marks.js";
import { cellOf } from "../geometry.js";
import type { Survey } from "../solver/jobs.js";
import { nameClue } from "../words.js";

const MOST_NAMED = 6;

export function markSurvey(survey: Survey | undefined, showsSolution: boolean): Marks {
  if (survey?.kind === "none") return { outlines: [], spots: spots("fault", survey.culprits.map(cellOf)) };
  if (survey?.kind !== "many" || !showsSolution) return { outlines: [], spots: [] };
  const others = survey.second.filter((square, clue) => String(square) !== String(survey.first[clue]));
  return { outlines: outlines("supposed", others), spots: [] };
}

export function Verdict({
  survey,
  showsSolution,
}: {
  readonly survey: Survey;
  readonly showsSolution: boolean;
}): VNode {
  if (survey.kind === "none") {
    return (
      <div class="notice danger">
        <strong>No solution</strong>
        <p>{blame(survey)}</p>
      </div>
    );
  }
  if (survey.kind === "one") {
    return (
      <div class="notice good">
        <strong>✓ Exactly one solution</strong>
        <p>
          {survey.grade
            ? `Its grade is ${survey.grade}.`
            : "It has no grade: it needs a deeper search than a hard one."}
        </p>
      </div>
    );
  }
  const digits = String(survey.count).length;
  const count = grouped(survey.count);
  const headline =
    digits > MOST_DIGITS ? (
      <>
        At least 10<sup>{digits - 1}</sup>
      </>
    ) : (
      `${survey.isExact ? "" : "At least "}${count}`
    );
  return (
    <div class="notice warning">
      <strong>{headline} solutions</strong>
      {digits > MOST_DIGITS && survey.isExact && <p class="small">Exactly {count}.</p>}
      <p>
        {showsSolution
          ? "One is drawn. The dashed squares show where another differs."
          : "“Show a solution” marks where two of them differ."}
      </p>
    </div>
  );
}

function blame({ culprits, cause }: Survey & { kind: "none" }): string {
  if (!cause) return "";
  const names = culprits.slice(0, MOST_NAMED).map(nameClue);
  if (culprits.length > MOST_NAMED) names.push(`${culprits.length - MOST_NAMED} more`);
  const list = new Intl.ListFormat("en-GB").format(names);
  return cause === "impossible" ? `No square fits ${list}.` : `${capitalized(list)} cannot all have a square.`;
}
