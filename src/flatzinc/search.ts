import type { SearchStrategy } from "../model/problem.js";
import type { Draft, DraftId } from "./draft.js";
import type { Scanner } from "./scanner.js";
import type { ValueReader } from "./values.js";

const MOST_NESTING = 200;

const VARIABLE_CHOICES = new Map<string, SearchStrategy["variable"]>([
  ["input_order", "inOrder"],
  ["first_fail", "fewestValues"],
  ["anti_first_fail", "mostValues"],
  ["smallest", "smallest"],
  ["largest", "largest"],
  ["max_regret", "widestRegret"],
  ["dom_w_deg", "fewestValuesPerConflict"],
  ["occurrence", "inOrder"],
  ["most_constrained", "fewestValues"],
]);

/** Ties go to the earliest variable, so these choices need only have the most used variables put first. */
const BY_OCCURRENCE: readonly string[] = ["occurrence", "most_constrained"];

const VALUE_CHOICES = new Map<string, SearchStrategy["value"]>([
  ["indomain", "min"],
  ["indomain_min", "min"],
  ["indomain_max", "max"],
  ["indomain_median", "median"],
  ["indomain_middle", "middle"],
  ["indomain_random", "random"],
  ["indomain_split", "lowerHalf"],
  ["indomain_reverse_split", "upperHalf"],
  ["indomain_split_random", "randomHalf"],
  ["indomain_interval", "firstInterval"],
  ["outdomain_min", "notMin"],
  ["outdomain_max", "notMax"],
  ["outdomain_median", "notMedian"],
  ["outdomain_random", "notRandom"],
]);

/** Reads the annotations of the solve item. */
export class SearchAnnotations {
  /** Over the draft's terms. None is empty. */
  readonly strategies: SearchStrategy[] = [];
  /** The names of the annotations that the strategies do not express. */
  readonly ignored: Set<string> = new Set();
  private readonly scanner: Scanner;
  private readonly reader: ValueReader;
  private readonly draft: Draft;

  constructor(scanner: Scanner, reader: ValueReader, draft: Draft) {
    this.scanner = scanner;
    this.reader = reader;
    this.draft = draft;
  }

  read(depth = 0): void {
    const { scanner } = this;
    if (depth > MOST_NESTING) scanner.fail(`annotations may nest ${MOST_NESTING} levels deep`);
    const name = scanner.takeWord("an annotation");
    if (name === "seq_search") {
      scanner.expect("(");
      scanner.expect("[");
      for (let count = 0; scanner.hasItem("]", count); count++) this.read(depth + 1);
      scanner.expect(")");
    } else if (name === "int_search" || name === "bool_search") this.readLabelling();
    else {
      if (name !== "restart_none") this.ignored.add(name);
      scanner.skipParentheses();
    }
  }

  private readLabelling(): void {
    const { scanner, draft } = this;
    scanner.expect("(");
    const { start } = scanner;
    const items = this.reader.read();
    if (!Array.isArray(items)) return void scanner.fail("expected an array of variables", start);
    const variables = items.filter((item): item is DraftId => typeof item === "number" && !!draft.variables[item]);
    const [variableChoice, valueChoice] = [this.readChoice(), this.readChoice()];
    const exploration = scanner.is(",") ? this.readChoice() : "complete";
    scanner.expect(")");

    const variable = VARIABLE_CHOICES.get(variableChoice);
    const value = VALUE_CHOICES.get(valueChoice);
    if (!variable) this.ignored.add(variableChoice);
    if (!value) this.ignored.add(valueChoice);
    if (exploration !== "complete") this.ignored.add(exploration);
    if (BY_OCCURRENCE.includes(variableChoice)) variables.sort((left, right) => draft.uses[right] - draft.uses[left]);
    if (variables.length > 0)
      this.strategies.push({ variables, variable: variable ?? "fewestValuesPerConflict", value: value ?? "min" });
  }

  private readChoice(): string {
    this.scanner.expect(",");
    const name = this.scanner.takeWord("a search strategy");
    this.scanner.skipParentheses();
    return name;
  }
}
