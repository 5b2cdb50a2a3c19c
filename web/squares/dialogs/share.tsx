import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { drawSheet, drawSvg, formatAnswer, formatPuzzle } from "unriddle/squares";
import { copy } from "../../common/clipboard.js";
import { download } from "../../common/download.js";
import { Button, Checkbox, SolverStatus } from "../controls.js";
import { UNNAMED } from "../opening.js";
import type { FirstTwo } from "../solver/jobs.js";
import { useFirstTwo } from "../solver/use-first-two.js";
import { useSolver } from "../solver/use-solver.js";
import { writeLink } from "../storage/link.js";
import { nameSize } from "../words.js";
import type { DialogProps } from "./dialog.js";

export function Share({ game }: DialogProps): VNode {
  const { puzzle, title } = game;
  const solver = useSolver();
  const known = useFirstTwo(puzzle);
  const [hasSquares, setHasSquares] = useState(false);
  const [hasKey, setHasKey] = useState(true);
  const squares = hasSquares ? game.squares : [];
  // To someone else, it is not "your puzzle".
  const givenTitle = title.replace(/ \d+$/, "") === UNNAMED ? undefined : title;
  // The browser makes of this a name that a file can have.
  const name = givenTitle ?? `squares-${puzzle.rows}x${puzzle.cols}`;

  function saveSheet({ found }: Pick<FirstTwo, "found">): void {
    const facts = `${nameSize(puzzle)}${found.length > 1 ? ", more than one solution" : ""}`;
    const caption = givenTitle ? `${givenTitle} (${facts})` : facts;
    download(`${name}.html`, "text/html", drawSheet([{ puzzle, solution: hasKey ? found[0] : undefined, caption }]));
  }

  function askForSheet(): void {
    if (known || !hasKey) saveSheet(known ?? { found: [] });
    else solver.run("firstTwo", puzzle, saveSheet);
  }

  return (
    <>
      <Soundness known={known} />
      <Copyable label="Link" text={new URL(writeLink({ puzzle, squares, title: givenTitle }), location.href).href} />
      <Copyable label="Puzzle as text" text={formatPuzzle(puzzle)} />
      {squares.length > 0 && <Copyable label="Squares as text" text={formatAnswer(squares)} />}
      {game.squares.length > 0 && (
        <Checkbox isChecked={hasSquares} onChange={setHasSquares}>
          Include the squares that I drew
        </Checkbox>
      )}
      <h3>Download</h3>
      <div class="toolbar">
        <Button onClick={() => download(`${name}.txt`, "text/plain", `${formatPuzzle(puzzle)}\n`)}>Text</Button>
        <Button onClick={() => download(`${name}.svg`, "image/svg+xml", drawSvg(puzzle, { squares }))}>
          SVG picture
        </Button>
        <Button onClick={askForSheet}>Sheet to print</Button>
      </div>
      <Checkbox isChecked={hasKey} onChange={setHasKey}>
        Add the answer to the sheet
      </Checkbox>
      <SolverStatus solver={solver} doing="Solving" />
    </>
  );
}

/** Whether the puzzle is fit to give to someone. Each wording takes one line, so that nothing below it moves. */
function Soundness({ known }: { readonly known: FirstTwo | undefined }): VNode {
  let [tone, text] = ["", "Checking its solutions…"];
  if (known?.found.length === 2) [tone, text] = ["warning", "It has more than one solution."];
  else if (known?.isStopped) [tone, text] = ["warning", "It is too hard to check here."];
  else if (known?.found.length === 1) [tone, text] = ["good", "✓ It has exactly one solution."];
  else if (known) [tone, text] = ["danger", "It has no solution."];
  return (
    <p class={`notice ${tone}`} role="status">
      {text}
    </p>
  );
}

function Copyable({ label, text }: { readonly label: string; readonly text: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState({ text: "", note: "" });

  async function copyText(): Promise<void> {
    const isCopied = await copy(text);
    if (!isCopied) field.current?.select();
    setOutcome({ text, note: isCopied ? "Copied" : "Selected, for you to copy" });
  }

  return (
    <div class="squares-copyable">
      <label class="squares-label">
        {label}
        <input ref={field} class="field" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Button label={`Copy the ${label.toLowerCase()}`} onClick={copyText}>
        Copy
      </Button>
      <span class="small" role="status">
        {outcome.text === text && outcome.note}
      </span>
    </div>
  );
}
