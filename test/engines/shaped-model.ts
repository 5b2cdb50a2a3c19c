// Seeded optimisations in the shapes that local search treats specially: kept globals, choices and followers.
import { parse } from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";

export function shapedModel(seed: number) {
  const random = new Random(seed);
  const pick = (...items: string[]) => items[random.below(items.length)];
  const list = (length: number, most: number) => `[${Array.from({ length }, () => random.below(most + 1))}]`;
  const n = 4 + random.below(6);
  const all = `0..${n - 1}`;
  const data = `param w = ${list(n, 9)}\nparam c = [${Array.from({ length: n }, () => list(n, 30))}]`;
  const oneOf = pick("==", "<=");
  const shapes = [
    `var next[${n}] in ${all}; var load[${n}] in 0..${5 * n}
    require circuit(next) and load[0] == 0 and next[1] ${pick("!=", "==")} 2
    require ${pick(
      `all(next[a] == b -> load[b] ${pick(">=", "==")} load[a] + w[a] for a in ${all} for b in 1..${n - 1} if a != b)`,
      `all(next[a] != 0 -> load[next[a]] ${pick(">=", "==")} load[a] + w[a] for a in ${all})`,
      `all(load[a] == load[next[a]] + w[a] for a in 1..${n - 1})`,
    )}
    minimize sum(c[a][next[a]] for a in ${all}) + ${pick("0", "load[2]", "-load[3]", "max(load)")}`,
    `var order[${n}] in 0..${n - pick("a", "").length}
    require allDifferent(order) and order[0] ${pick("!=", "==", "<")} 2
    require ${pick("true", `allDifferent(order[i] + i for i in ${all})`, "circuit(order)", "lexLess([order[1]], [order[2]])")}
    minimize sum(w[i] * abs(order[i] - order[i - 1]) for i in 1..${n - 1})`,
    `var x[${n}][${n}] in bool; var open[${n}] in bool
    require all(count(row) ${oneOf} 1 for row in x) and not x[0][1] and not x[2][0]
    require ${pick(
      `all(x[i][j] -> open[j] for i in ${all} for j in ${all})`,
      `all(sum(w[i] * x[i][j] for i in ${all}) <= 14 * open[j] for j in ${all})`,
      `all(count(x[i][j] for i in ${all}) ${oneOf} 1 for j in ${all})`,
    )}
    minimize 9 * count(open) + sum((c[i][j] - 20) * x[i][j] for i in ${all} for j in ${all})`,
    `var make[${n}] in 0..20; var stock[${n}] in 0..60; var runs[${n}] in bool
    require all(stock[t] == (t > 0 ? stock[t - 1] : 0) + make[t] - w[t] and make[t] <= 20 * runs[t] for t in ${all})
    minimize sum(stock) + 12 * count(runs)`,
    `var site[${n}] in bool; var served[${n}] in 0..${pick("1", "3")}
    require count(site) <= 2 and all(2 * served[i] <= sum((c[i][j] % 4) * site[j] for j in ${all}) for i in ${all})
    maximize sum(w[i] * served[i] for i in ${all})`,
    `var start[${n}] in 0..${9 * n}; var team[${n}] in 1..3
    require ${pick("noOverlap(start, w)", "cumulative(start, w, team, 4)", "cumulative(start, team, w, 12)")}
    require table([team[0], team[1], team[2]], [[1, 2, 3], [2, 2, 1], [3, 1, 1]])
    ${pick("minimize max", "maximize min", "minimize team[3] + max")}(start[i] + w[i] for i in ${all})`,
  ];
  return parse(`${data}\n${shapes[seed % shapes.length]}`);
}
