import { Fault } from "./fault.js";
import type { Word } from "./reading/syntax.js";
import { suggestion } from "./suggest.js";
import type { Value } from "./values/values.js";

/** What a name stands for. A `for` changes its bindings' values at each turn. */
export interface Binding {
  readonly name: string;
  readonly kind: "param" | "enum" | "var" | "let" | "for";
  value: Value;
  /** For a `for`, the index of the item that it has reached. */
  index: number;
}

/** The names that can be used at the place being read. */
export class Scope {
  private readonly declared: Map<string, Binding> = new Map();
  /** The names of the enclosing `for` clauses, outermost first. They hide declared names, and each other. */
  readonly loops: Binding[] = [];

  /** `everyName` holds what the whole text declares, early or late. */
  constructor(private readonly everyName: ReadonlySet<string>) {}

  checkUnused({ text, start }: Word): void {
    if (this.declared.has(text)) throw new Fault(start, `\`${text}\` is already declared`);
  }

  declare(name: Word, kind: Binding["kind"], value: Value): void {
    this.checkUnused(name);
    this.declared.set(name.text, { name: name.text, kind, value, index: 0 });
  }

  find(name: string): Binding | undefined {
    return this.loops.findLast((binding) => binding.name === name) ?? this.declared.get(name);
  }

  resolve({ text, start }: Word): Binding {
    const binding = this.find(text);
    if (binding) return binding;
    if (this.everyName.has(text)) throw new Fault(start, `\`${text}\` is used before it is declared`);
    const names = [...this.loops.map(({ name }) => name), ...this.declared.keys(), "true", "false", "bool"];
    throw new Fault(start, `\`${text}\` is not declared${suggestion(text, names)}`);
  }
}
