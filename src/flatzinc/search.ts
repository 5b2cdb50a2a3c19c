import type { RestartPolicy, SearchStrategy } from "../model/problem.js";
import type { Draft, DraftId } from "./draft.js";
import type { Scanner } from "./scanner.js";
import type { Value, ValueReader } from "./values.js";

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

const RESTARTS = new Map<string, RestartPolicy["sequence"]>([
  ["restart_constant", "constant"],
  ["restart_linear", "linear"],
  ["restart_geometric", "geometric"],
  ["restart_luby", "luby"],
]);

/** Reads the annotations of the solve item. */
export class SearchAnnotations {
  /** Over the draft's terms. None is empty. */
  readonly strategies: SearchStrategy[] = [];
  /** The values of the warm starts. Where two name a variable, the first counts. */
  readonly hint: Map<DraftId, number> = new Map();
  /** Undefined for `restart_none` too: a strict search then has none, and a free one cannot do without. */
  restarts: RestartPolicy | undefined;
  /** The names of the annotations that are not followed. */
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
    const sequence = RESTARTS.get(name);
    if (name === "seq_search" || name === "warm_start_array") {
      scanner.expect("(");
      scanner.expect("[");
      for (let count = 0; scanner.hasItem("]", count); count++) this.read(depth + 1);
      scanner.expect(")");
    } else if (name === "int_search" || name === "bool_search") this.readLabelling();
    else if (name === "warm_start") this.readWarmStart();
    else if (sequence) this.readRestarts(sequence);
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

  private readWarmStart(): void {
    const { scanner, draft, hint } = this;
    scanner.expect("(");
    const items = this.reader.read();
    scanner.expect(",");
    const values = this.reader.read();
    scanner.expect(")");
    if (!Array.isArray(items) || !Array.isArray(values)) return void this.ignored.add("warm_start");
    for (const [index, item] of items.slice(0, values.length).entries()) {
      const value = this.constantOf(values[index]);
      if (typeof item === "number" && draft.variables[item] && value !== undefined && !hint.has(item))
        hint.set(item, value);
    }
  }

  private readRestarts(sequence: RestartPolicy["sequence"]): void {
    const { scanner } = this;
    scanner.expect("(");
    const base = sequence === "geometric" ? Math.max(scanner.takeNumber(), 1) : undefined;
    if (base !== undefined) scanner.expect(",");
    const scale = this.constantOf(this.reader.read());
    scanner.expect(")");
    if (scale === undefined) this.ignored.add(`restart_${sequence}`);
    else this.restarts = { sequence, base, scale };
  }

  private constantOf(value: Value): number | undefined {
    return typeof value === "number" ? this.draft.constantOf(value) : undefined;
  }

  private readChoice(): string {
    this.scanner.expect(",");
    const name = this.scanner.takeWord("a search strategy");
    this.scanner.skipParentheses();
    return name;
  }
}
