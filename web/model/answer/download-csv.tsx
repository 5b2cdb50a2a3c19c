import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { download } from "../../common/download.js";
import { asSentence } from "../../common/wording.js";
import type { Input } from "../input.js";
import type { Found } from "../solver/messages.js";
import { useSolver } from "../solver/use-solver.js";

/** Without it, a spreadsheet may read UTF-8 as something else. */
const BYTE_ORDER_MARK = "\ufeff";

interface Props {
  readonly label: string;
  readonly input: Input;
  readonly found: () => Found | readonly Found[];
}

export function DownloadCsv({ label, input, found }: Props): VNode {
  const [run, controls] = useSolver<"csv">();
  useEffect(() => {
    if (run?.answer === undefined) return;
    download(Array.isArray(run.found) ? "solutions.csv" : "solution.csv", "text/csv", BYTE_ORDER_MARK + run.answer);
  }, [run]);
  return (
    <>
      <button
        type="button"
        class="button"
        aria-disabled={run?.isRunning}
        onClick={() => run?.isRunning || controls.start({ question: "csv", input, found: found() })}
      >
        {label}
      </button>
      {run?.refusal !== undefined && (
        <p class="notice warning" role="alert">
          {asSentence(run.refusal)}
        </p>
      )}
    </>
  );
}
