// The rules, and the keys.

import type { ComponentChildren, VNode } from "preact";
import { check } from "unriddle/squares";
import { markConflicts } from "./board/marks.js";
import { Picture } from "./board/picture.js";
import { Fold } from "./controls.js";
import type { Position } from "./game.js";

type KeyHelp = readonly [keys: string, effect: string];

const CROSSING: Position = {
  puzzle: {
    rows: 5,
    cols: 5,
    clues: [
      [1, 1, 1],
      [3, 3, 0],
    ],
  },
  squares: [
    [1, 1, 3],
    [3, 3, 2],
  ],
};
const TOUCHING: Position = {
  puzzle: {
    rows: 5,
    cols: 5,
    clues: [
      [1, 1, 0],
      [5, 5, 0],
    ],
  },
  squares: [
    [1, 1, 2],
    [3, 3, 2],
  ],
};

export function Rules({ children }: { readonly children: ComponentChildren }): VNode {
  return (
    <section class="card squares-stack">
      <h2>Rules</h2>
      <ol class="squares-rules">
        <li>Draw one square from each number, with that number at a corner and no other on its outline.</li>
        <li>The number says how many other numbers lie inside its square.</li>
        <li>Squares may cross and nest, but no corner may lie on another square.</li>
      </ol>
      <div class="squares-figures">
        <Figure position={CROSSING} caption="Right: sides cross" />
        <Figure position={TOUCHING} caption="Wrong: corners touch" />
      </div>
      {children}
    </section>
  );
}

function Figure({ position, caption }: { readonly position: Position; readonly caption: string }): VNode {
  return (
    <figure>
      <Picture {...position} marks={markConflicts(check(position.puzzle, position.squares))} unit={22} />
      <figcaption class="muted small">{caption}</figcaption>
    </figure>
  );
}

/** The keys that always work, around those of the mode. */
export function Keys({ keys }: { readonly keys: readonly KeyHelp[] }): VNode {
  const all: KeyHelp[] = [
    ["← ↑ → ↓", "Move about the board"],
    ["N P", "Next number, previous number"],
    ...keys,
    ["Ctrl+Z Ctrl+Y", "Undo, redo"],
  ];
  return (
    <Fold title="Keyboard">
      <dl class="squares-keys small">
        {all.flatMap(([names, effect]) => [
          <dt key={`keys for ${effect}`}>
            {names.split(" ").map((name) => (
              <kbd key={name}>{name}</kbd>
            ))}
          </dt>,
          <dd key={effect}>{effect}</dd>,
        ])}
      </dl>
    </Fold>
  );
}
