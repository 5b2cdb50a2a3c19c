// What a global takes. How it is stated, printed, compared and sent all follow from this.

/**
 * - `items`: a list of numbers, which a call may give as any number of arguments.
 * - `column`: an array of numbers. All the columns of a global are equally long.
 * - `number`: one number.
 * - `rows`: constant rows, as long as the columns.
 * - `base`: no argument, but the index of the first item.
 */
export type Role = "items" | "column" | "number" | "rows" | "base";

/** The parameters, in order. A node holds the first three roles as operands, in that order, and the others as fields. */
export type Signature = Readonly<Record<string, Role>>;

export type Rows = readonly (readonly number[])[];

interface Contents<Item> {
  readonly items: readonly Item[];
  readonly column: readonly Item[];
  readonly number: Item;
  readonly rows: Rows;
  readonly base: number;
}

/** A global's arguments by name, with an `Item` for each operand: its value, its node or its view. */
export type Arguments<Named extends Signature, Item> = { readonly [Name in keyof Named]: Contents<Item>[Named[Name]] };

/** The arguments that a node holds as fields. */
export type Data<Named extends Signature> = {
  readonly [Name in keyof Named as Named[Name] extends "rows" | "base" ? Name : never]: Contents<never>[Named[Name]];
};

export function isList(role: Role): role is "items" | "column" {
  return role === "items" || role === "column";
}

/** How long the lists of a node with so many operands are. Unless that is a whole number, the node is malformed. */
export function listLength(signature: Signature, operandCount: number): number {
  let lists = 0;
  let numbers = 0;
  for (const name in signature) {
    if (isList(signature[name])) lists++;
    else if (signature[name] === "number") numbers++;
  }
  return (operandCount - numbers) / lists;
}

/** Names the parts of a node, given an item for each of its operands. */
export function argumentsOf<Named extends Signature, Item>(
  signature: Named,
  node: object,
  items: readonly Item[],
): Arguments<Named, Item> {
  const length = listLength(signature, items.length);
  const named: Record<string, unknown> = {};
  let next = 0;
  for (const name in signature) {
    const role = signature[name];
    if (isList(role)) {
      named[name] = length === items.length ? items : items.slice(next, next + length);
      next += length;
    } else named[name] = role === "number" ? items[next++] : (node as Record<string, unknown>)[name];
  }
  return named as Arguments<Named, Item>;
}
