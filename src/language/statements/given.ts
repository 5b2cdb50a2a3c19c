// Reads a value that comes from outside the text: from the option `params`, and so from `--set` and `--data`.
import { describeValue } from "../../model/errors.js";
import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import { checkNesting } from "../limits.js";
import { type Flaw, GivenFault } from "../param-error.js";
import { parseExpression } from "../reading/statement-parser.js";
import type { StatementOf, Syntax } from "../reading/syntax.js";
import { suggestMember } from "../scope.js";
import { Enum } from "../values/enums.js";
import { decimal } from "../values/fractions.js";
import { describe, type Interval, isSequence, List, type Value } from "../values/values.js";
import { itemName } from "./dimensions.js";
import { checkConstant, shaped, wrongLength } from "./shapes.js";

const NUMBER = /^-?\d{1,15}(?:\.\d+)?$/;
/** `2025-03-14`, `14/3/2025` or `9-17`. */
const DATE_OR_SPAN = /^\d+(?:-\d+){1,2}$|^\d+\/\d+\/\d+$/;
/** `"camp stove"` or `Item."camp stove"`, as a table gives each of its members. */
const QUOTED = /^(?:([\p{ID_Start}_]\p{ID_Continue}*)\.)?"((?:[^"\\]|\\["\\])*)"$/u;

export class GivenReader {
  /** The way to the part that is being read, as `Flaw.indices` has it, and the position of each step in its array. */
  private readonly path: (string | number)[] = [];
  private readonly positions: number[] = [];
  private dimensions: readonly Interval[] = [];

  constructor(
    private readonly statement: StatementOf<"param">,
    private readonly context: Context,
  ) {}

  read(given: unknown, dimensions: readonly Interval[]): Value {
    const { name, value: written } = this.statement;
    this.dimensions = dimensions;
    const value = this.part(given);
    const wanted = written && kindWritten(written);
    if (wanted && isSequence(value) !== (wanted === "an array or a range")) {
      throw this.refusal(
        "kind",
        `it should be ${wanted}, like the one written in the model, but it is ${describe(value)}`,
        given,
      );
    }
    return dimensions.length === 0 ? shaped(value, name.text, [], name.start, this.context) : value;
  }

  /** The name of the item or row that is being read. */
  private get name(): string {
    return this.positions.reduce(
      (name: string, position, level) =>
        level < this.dimensions.length ? itemName(name, this.dimensions[level], position) : `${name}[${position}]`,
      this.statement.name.text,
    );
  }

  private part(given: unknown): Value {
    const level = this.path.length;
    const indices = this.dimensions.at(level);
    if (Array.isArray(given)) {
      if (indices && given.length !== indices.length) {
        throw this.refusal("length", wrongLength(this.name, indices, `has ${given.length}`));
      }
      return this.list(given, undefined, indices);
    }
    if (typeof given === "object" && given !== null) {
      if (!indices) throw this.refusal("kind", "an object gives items by index, but no indices are declared for it");
      const keys = this.keysInOrder(given, indices);
      return this.list(
        keys.map((key) => (given as Record<string, unknown>)[key]),
        keys,
        indices,
      );
    }
    const value = this.blamed("value", () => this.single(given), given);
    if (!indices) return value;
    const kind = isSequence(value) ? "length" : "kind";
    return this.blamed(kind, () => shaped(value, this.name, this.dimensions.slice(level), 0, this.context));
  }

  private list(given: readonly unknown[], keys: readonly string[] | undefined, indices: Interval | undefined): List {
    const { path, positions } = this;
    const { start } = this.statement.name;
    checkNesting(path.length + 1, start);
    this.context.budget.grow(given.length, start);
    const items = Array.from(given, (item, position) => {
      path.push(keys?.[position] ?? position);
      positions.push(position);
      const value = this.part(item);
      path.pop();
      positions.pop();
      return value;
    });
    return indices ? new List(items, indices.min, this.name, indices) : new List(items, 0);
  }

  /** An object's key for each of the indices. */
  private keysInOrder(given: object, indices: Interval): string[] {
    const { min, max, length, names } = indices;
    const owner = names && Enum.of(names);
    const keys = new Map<number, string>();
    for (const key of Object.keys(given)) {
      const index = owner ? owner.find(key)?.position : /^-?\d+$/.test(key) ? Number(key) : undefined;
      if (index === undefined || index < min || index > max) {
        const span = owner ? `by \`${owner.name}\`` : `${min}..${max}`;
        const near = owner && index === undefined ? suggestMember(key, [owner]) : "";
        const reason = `\`${this.name}\` is indexed ${span}, and has no item ${describeValue(key.slice(0, 60))}${near}`;
        throw this.refusal("key", reason, undefined, key);
      }
      if (keys.has(index)) throw this.refusal("key", `${describeValue(key)} is given twice`, undefined, key);
      keys.set(index, key);
    }
    const inOrder: string[] = [];
    for (let position = 0; position < length; position++) {
      const key = keys.get(min + position);
      if (key === undefined) {
        const reason = `\`${itemName(this.name, indices, position)}\` has no value`;
        throw this.refusal("missing", reason, undefined, names?.[min + position] ?? String(min + position));
      }
      inOrder.push(key);
    }
    return inOrder;
  }

  private single(given: unknown): Value {
    if (typeof given === "boolean") return given;
    if (typeof given === "string") return this.text(given);
    if (Number.isSafeInteger(given)) return (given as number) + 0;
    if (Number.isFinite(given) && !Number.isInteger(given)) return decimal(String(given), 0);
    const wanted = Number.isInteger(given) ? "within ±(2^53 − 1)" : "a number, a Boolean, a member or an array";
    throw new Fault(0, `${describeValue(given)} is not ${wanted}`);
  }

  /** A member that is called `7` or `true` must be quoted, since those mean themselves whatever the enums hold. */
  private text(given: string): Value {
    const { context } = this;
    if (NUMBER.test(given)) return decimal(given, 0);
    const member = given === "true" || given === "false" ? undefined : context.scope.findMember(given);
    if (member) return member;
    const [, owner, inQuotes] = QUOTED.exec(given) ?? [];
    if (inQuotes !== undefined) {
      const text = inQuotes.replace(/\\(.)/g, "$1");
      return context.scope.resolveMember(owner ? { text: owner, start: 0 } : undefined, { text, start: 0 });
    }
    // Offsets in this string mean nothing in the model's text, so it may leave none behind.
    const value = context.translate(parseExpression(given))();
    checkConstant(value, 0, context);
    if (DATE_OR_SPAN.test(given)) {
      const reading = `the value ${describeValue(given)} given for \`${this.name}\` is read as arithmetic`;
      context.warn(
        this.statement.name.start,
        `${reading}; a range is written \`9..17\`, and a date as a number of days`,
      );
    }
    return value;
  }

  private blamed(kind: Flaw["kind"], read: () => Value, given?: unknown): Value {
    try {
      return read();
    } catch (fault) {
      throw fault instanceof Fault ? this.refusal(kind, fault.message, given) : fault;
    }
  }

  private refusal(kind: Flaw["kind"], reason: string, given?: unknown, key?: string): GivenFault {
    const { text: param, start } = this.statement.name;
    const indices = key === undefined ? [...this.path] : [...this.path, key];
    const quoted = typeof given === "string" ? ` ${describeValue(given.slice(0, 60))}` : "";
    const message = `the value${quoted} given for \`${kind === "value" ? this.name : param}\` cannot be used: ${reason}`;
    return new GivenFault(start, message, { param, indices, kind, reason });
  }
}

export function kindWritten({ kind }: Syntax): "a single value" | "an array or a range" | undefined {
  if (kind === "literal" || kind === "decimal" || kind === "negate") return "a single value";
  return ["list", "set", "range", "comprehension"].includes(kind) ? "an array or a range" : undefined;
}
