import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { drawSheet, drawSvg, formatAnswer, formatPuzzle, type Square } from "unriddle/squares";
import { copy } from "../../common/clipboard.js";
import { download } from "../../common/download.js";
import { Button, Checkbox, SolverStatus } from "../controls.js";
import { useSolver } from "../solver/use-solver.js";
import { writeLink } from "../storage/link.js";
import { nameSize } from "../words.js";
import type { DialogProps } from "./dialog.js";

export function Share({ game }: DialogProps): VNode {
  const { puzzle, title } = game;
  const solver = useSolver();
  const [hasSquares, setHasSquares] = useState(false);
  const [hasKey, setHasKey] = useState(true);
  const [isUnsolvable, setUnsolvable] = useState(false);
  const squares = hasSquares ? game.squares : [];
  const name = `squares-${puzzle.rows}x${puzzle.cols}`;

  function saveSheet(solution: readonly Square[] | undefined): void {
    setUnsolvable(hasKey && !solution);
    download(`${name}.html`, "text/html", drawSheet([{ puzzle, solution, caption: `${title} (${nameSize(puzzle)})` }]));
  }

  return (
    <>
      <Copyable label="Link" text={new URL(writeLink({ puzzle, squares }), location.href).href} />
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
        <Button onClick={() => (hasKey ? solver.run("solve", puzzle, saveSheet) : saveSheet(undefined))}>
          Sheet to print
        </Button>
      </div>
      <Checkbox isChecked={hasKey} onChange={setHasKey}>
        Add the answer to the sheet
      </Checkbox>
      <SolverStatus solver={solver} doing="Solving" />
      {isUnsolvable && (
        <p class="notice warning" role="status">
          This puzzle has no solution, so the sheet has no answer.
        </p>
      )}
    </>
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
