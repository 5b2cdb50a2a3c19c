import type { VNode } from "preact";

const FORMS: readonly (readonly [meaning: string, ...examples: string[]])[] = [
  ["Constants", "param n = 8", "enum Fuel {petrol, diesel}"],
  ["Unknowns", "var x, y in 1..9", "var g[1..n][1..n] in {2, 3, 5}", "var lit in bool"],
  ["Conditions", 'require "rising": x < y', "require lit -> x != 3 || y == 1"],
  ["Over a range", "require all(g[i][i] > 2 for i in 1..n)"],
  ["Names", "let total = sum(g)", "show x, total"],
  ["The best", "minimize total", "maximize x * y"],
  ["Wishes", 'prefer "small" weight 3: x <= 4', "prefer g[i][1] == 2 for i in 1..n"],
  ["Arithmetic", "+ - * / div % **", "abs min max sum product count"],
  ["Ready-made", "allDifferent increasing isPrime isSquare any table lexLess circuit noOverlap noOverlap2d cumulative"],
  [
    "Patterns",
    "connected runs automaton subcircuit inverse",
    "nondecreasing lexAtMost allDifferentExcept distinctCount",
  ],
];

export function CheatSheet(): VNode {
  return (
    <details class="cheat-sheet">
      <summary>The language at a glance</summary>
      <dl>
        {FORMS.map(([meaning, ...examples]) => (
          <div key={meaning}>
            <dt class="muted">{meaning}</dt>
            <dd>
              <code>{examples.join("\n")}</code>
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
