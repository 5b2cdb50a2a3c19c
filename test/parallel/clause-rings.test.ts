import { expect, it } from "vitest";
import { Incumbent } from "../../src/engines/incumbent.js";
import { isSolution } from "../../src/evaluation/solution.js";
import { parse, solve } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { Pursuit } from "../../src/parallel/jobs/pursuit.js";
import { readQuestion, writeQuestion } from "../../src/parallel/jobs/wire.js";
import { ClauseRings } from "../../src/parallel/threads/clause-rings.js";
import { roleOf } from "../../src/parallel/threads/roles.js";
import { presolve } from "../../src/presolve/presolve.js";

const problemOf = (text) => finish(compile(parse(text))).problem;

function connected(problem) {
  const memory = ClauseRings.memoryFor(2);
  return [0, 1].map((thread) => {
    const incumbent = new Incumbent(problem);
    const rings = new ClauseRings(incumbent);
    rings.connect(memory, thread);
    return { incumbent, rings };
  });
}

it("a clause waits until its reader has as good a solution as its writer had", () => {
  const [writer, reader] = connected(problemOf("var x in 0..9\nminimize x"));
  const clause = [{ signed: 3, bound: 1 - 2 ** 53 }];
  writer.incumbent.offer([5]);
  writer.rings.send(clause, 7);
  expect(writer.rings.receive(7)).toBeUndefined();
  expect(reader.rings.receive(7)).toBeUndefined();
  reader.incumbent.offer([6]);
  expect(reader.rings.receive(7)).toBeUndefined();
  reader.incumbent.offer([5]);
  expect([reader.rings.receive(7), reader.rings.receive(7)]).toEqual([clause, undefined]);
});

it("a clause about another network is never read", () => {
  const [writer, reader] = connected(problemOf("var x in 0..9"));
  writer.rings.send([{ signed: 2, bound: 1 }], -8);
  expect(reader.rings.receive(7)).toBeUndefined();
});

it("a reader that falls a ring behind loses clauses, and never reads a torn one", () => {
  const [writer, reader] = connected(problemOf("var x in 0..9"));
  const clauseOf = (number) => Array.from({ length: 1 + (number % 7) }, (_, signed) => ({ signed, bound: number }));
  const read = [];
  for (let number = 0; number < 60_000; number++) {
    writer.rings.send(clauseOf(number), 7);
    const clause = number % 3 === 0 ? reader.rings.receive(7) : undefined;
    if (clause) read.push(clause);
  }
  expect(read).toEqual(read.map(([{ bound }]) => clauseOf(bound)));
  expect(read.at(-1)[0].bound).toBeGreaterThan(45_000);
});

it.each(["table(x, rows)", "automaton(x, rows, 0, [0, 1])", "connected([v > 0 for v in x], [[0, 1], [1, 2]])"])(
  "a problem that repeats %s is presolved alike after it is sent",
  (call) => {
    const problem = problemOf(`param rows = [[0, 1, 1], [1, 2, 0], [1, 0, 1], [0, 2, 0]]
    var x[3] in 0..2
    require all(${call} for twice in 1..2)`);
    const sent = readQuestion(writeQuestion({ problem, goal: "first", engine: "learning", seed: 0, limit: 1 })).problem;
    expect(finish(presolve(sent)).problem.nodes).toEqual(finish(presolve(problem)).problem.nodes);
  },
);

it("two searches that trade clauses reach the optimum of one alone, however late they hear of solutions", () => {
  let received = 0;
  for (let seed = 0; seed < Number(process.env.MODELS ?? 6); seed++) {
    const text = `param cost = [[(w * w * ${31 + seed} + t * t * t * 17 + w * t * ${101 + 2 * seed}) % 23 for t in 0..7] for w in 0..7]
      var place[8] in 0..7
      require allDifferent(place)
      minimize sum(cost[a][b] * abs(place[a] - place[b]) for a in 0..6 for b in a+1..7 if (a + b + ${seed}) % 3 == 0)`;
    const own = { problem: problemOf(text), goal: "optimize", engine: "learning", seed: 0, limit: Infinity };
    const questions = [own, roleOf(readQuestion(writeQuestion(own)), 1)];
    const pursuits = connected(own.problem).map(({ incumbent, rings }, thread) => {
      const receive = (fingerprint) => {
        const clause = rings.receive(fingerprint);
        received += Number(clause !== undefined);
        return clause;
      };
      const tuning = { ...questions[thread].tuning, strategies: ["tree", "probe"], headStart: 0, leastTurn: 20_000 };
      return new Pursuit({ ...questions[thread], tuning }, incumbent, {
        isConnected: true,
        send: rings.send.bind(rings),
        receive,
      });
    });
    let turn = 0;
    for (; pursuits[turn % 2].run(1) !== "finished"; turn++) {
      const { values } = pursuits[turn % 2].incumbent;
      if (values && turn % (3 + 40 * (seed % 3)) === 0) pursuits[1 - (turn % 2)].accept(values);
    }
    const { cost, values } = pursuits[turn % 2].incumbent;
    expect(cost, `seed ${seed}`).toBe(solve(parse(text), { engine: "loops" }).objective);
    expect(isSolution(own.problem, values)).toBe(true);
  }
  expect(received).toBeGreaterThan(100);
});
