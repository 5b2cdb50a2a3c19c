import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import type { Pattern } from "../reading/syntax.js";
import type { Binding } from "../scope.js";
import { describe, isSequence, type Value } from "../values/values.js";

/** Brings a pattern's names into scope, and returns the way to give them values. */
export function binder(pattern: Pattern, taken: Set<string>, context: Context): (value: Value, index: number) => void {
  if ("text" in pattern) {
    const { text: name, start } = pattern;
    if (name !== "_" && taken.has(name)) throw new Fault(start, `\`${name}\` appears twice here`);
    taken.add(name);
    const binding: Binding = { name, kind: "for", value: 0, index: 0 };
    context.scope.loops.push(binding);
    return (value, index) => {
      binding.value = value;
      binding.index = index;
    };
  }
  const parts = pattern.parts.map((part) => binder(part, taken, context));
  return (value, index) => {
    if (!isSequence(value) || value.length !== parts.length) {
      const found = isSequence(value) ? `has length ${value.length}` : `is ${describe(value)}`;
      throw new Fault(pattern.start, `this unpacks an array of length ${parts.length}, but item ${index} ${found}`);
    }
    for (let position = 0; position < parts.length; position++) parts[position](value.at(position), index);
  };
}
