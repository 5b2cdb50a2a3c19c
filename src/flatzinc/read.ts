import type { HintedValues } from "../model/compile.js";
import type { Objective, Problem } from "../model/problem.js";
import type { Source } from "../text/errors.js";
import { Call } from "./call.js";
import { Declarations, type Printed } from "./declarations.js";
import { Draft } from "./draft.js";
import { layOut } from "./layout.js";
import { post } from "./post.js";
import { Scanner } from "./scanner.js";
import { SearchAnnotations } from "./search.js";
import { ValueReader } from "./values.js";

export type OutputItem = Omit<Printed, "terms">;

export interface FlatZinc {
  /** It shows the values of `outputs`, one after another, and holds the search annotations as advice. */
  readonly problem: Problem;
  readonly outputs: readonly OutputItem[];
  /** From the `warm_start` annotations. */
  readonly hint: HintedValues;
  /** The names of the search annotations that cannot be followed. */
  readonly ignored: readonly string[];
}

/** The goal of the solve item, over the draft's terms. */
function readGoal(scanner: Scanner, reader: ValueReader): Objective | undefined {
  if (scanner.acceptWord("satisfy")) return undefined;
  const sense = scanner.word;
  if (sense !== "minimize" && sense !== "maximize") return scanner.expected('"satisfy", "minimize" or "maximize"');
  scanner.advance();
  const { start } = scanner;
  const node = reader.read();
  return typeof node === "number" ? { node, sense } : scanner.fail("the objective must be an integer", start);
}

/** Reads a FlatZinc model in one pass. Throws a `ParseError` at the first fault. */
export function readFlatZinc(source: Source): FlatZinc {
  const scanner = new Scanner(source);
  const draft = new Draft();
  const reader = new ValueReader(scanner, draft);
  const declarations = new Declarations(scanner, reader, draft);
  const call = new Call(scanner, reader, draft);
  while (!scanner.acceptWord("solve")) {
    if (scanner.acceptWord("constraint")) {
      call.read();
      post(call, draft);
    } else if (scanner.acceptWord("predicate")) {
      scanner.takeWord("a name");
      scanner.skipParentheses();
    } else declarations.read();
    scanner.expect(";");
  }
  const annotations = new SearchAnnotations(scanner, reader, draft);
  while (scanner.accept("::")) annotations.read();
  const goal = readGoal(scanner, reader);
  scanner.expect(";");
  if (!scanner.is("end")) scanner.expected("nothing after the solve item");

  const printed = declarations.printed.flatMap(({ terms }) => terms);
  const searched = annotations.strategies.flatMap(({ variables }) => variables);
  const { idOf, ...table } = layOut(
    draft,
    printed.concat(searched, [...annotations.hint.keys()], goal ? goal.node : []),
  );
  const strategies = annotations.strategies.map((strategy) => ({
    ...strategy,
    variables: strategy.variables.map(idOf),
  }));
  return {
    problem: {
      ...table,
      shown: printed.map(idOf),
      objective: goal && { node: idOf(goal.node), sense: goal.sense },
      search: strategies.length > 0 ? { strategies, isStrict: false } : undefined,
      restarts: annotations.restarts,
    },
    hint: new Map(Array.from(annotations.hint, ([term, value]) => [idOf(term), value])),
    outputs: declarations.printed,
    ignored: [...annotations.ignored],
  };
}
