import type { VNode } from "preact";
import type { Value } from "unriddle";
import { Chessboard } from "../chessboard.js";
import { Scroller } from "../scroller.js";
import type { Found } from "../solver/messages.js";
import { type Board, boardOf, textOf } from "./shapes.js";

const LONGEST_TEXT = 20_000;

/** One solution in full: each name, and its value as a board where it can be. */
export function Solution({ solution }: { readonly solution: Found }): VNode {
  return (
    <dl class="solution">
      {Object.entries(solution).map(([name, value]) => (
        <div key={name} class={Array.isArray(value) ? "array" : "single"}>
          <dt>{name}</dt>
          <dd>
            <Shown name={name} value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Shown({ name, value }: { readonly name: string; readonly value: Value }): VNode {
  const board = boardOf(name, value);
  if (board?.kind === "grid") return <Grid name={name} {...board} />;
  const text = textOf(value, LONGEST_TEXT);
  return (
    <>
      {board && <Chessboard size={board.columns.length} columns={board.columns} label={`Queens in columns ${text}`} />}
      <code>{text}</code>
    </>
  );
}

function Grid({ name, rows, box }: { readonly name: string } & Board & { readonly kind: "grid" }): VNode {
  const edge = (index: number): string | undefined => (box && index > 0 && index % box === 0 ? "box-edge" : undefined);
  return (
    <Scroller label={`The grid ${name}`}>
      <table class="value-grid">
        <tbody>
          {rows.map((row, down) => (
            <tr key={down} class={edge(down)}>
              {row.map((cell, across) => (
                <td
                  key={across}
                  class={edge(across)}
                  data-type={typeof cell}
                  data-truth={typeof cell === "boolean" ? String(cell) : undefined}
                >
                  {String(cell)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
