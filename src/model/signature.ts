// What a global takes. How it is stated, checked, printed, compared and sent all follow from this.

/**
 * What a node holds as operands, in the order of its signature. All the lists of one node are equally long.
 * - `items`: a list of numbers, which a call may give as any number of arguments.
 * - `column`: an array of numbers.
 * - `conditions`: an array of conditions, each worth 0 or 1.
 * - `grid`: equally long rows of conditions. The node also has a field for their width.
 * - `number`: one number.
 *
 * What it holds as fields, under the parameters' names:
 * - `constant`, `constants`: one constant, and an array of any length.
 * - `rows`, `pairs`, `triples`: any number of constant rows, as wide as the lists are long, or of 2, or of 3.
 * - `base`: no argument, but the index of the first item in the list before it.
 */
export type Role = keyof Contents<never>;

/**
 * The parameters, in order. A kind of node has one signature. A function with several forms, such as one with an optional
 * argument, has a kind for each, and the number of arguments tells them apart: see `name` in `constraints/definition.ts`.
 */
type Signature = Readonly<Record<string, Role>>;

export type Rows = readonly (readonly number[])[];

interface Operands<Item> {
  readonly items: readonly Item[];
  readonly column: readonly Item[];
  readonly conditions: readonly Item[];
  readonly grid: readonly (readonly Item[])[];
  readonly number: Item;
}

interface Fields {
  readonly constant: number;
  readonly constants: readonly number[];
  readonly rows: Rows;
  readonly pairs: Rows;
  readonly triples: Rows;
  readonly base: number;
}

type Contents<Item> = Operands<Item> & Fields;

/** A global's arguments by name, with an `Item` for each operand: its value, its node or its view. */
export type Arguments<Named extends Signature, Item> = { readonly [Name in keyof Named]: Contents<Item>[Named[Name]] };

/** The fields of a node. */
export type Data<Named extends Signature> = {
  readonly [Name in keyof Named as Named[Name] extends keyof Fields | "grid"
    ? Name
    : never]: Named[Name] extends keyof Fields ? Fields[Named[Name]] : number;
};

export function isList(role: Role): role is "items" | "column" | "conditions" | "grid" {
  return role === "items" || role === "column" || role === "conditions" || role === "grid";
}

/** How wide the constant rows of a role are, beside lists of some length. Undefined for the roles that are not rows. */
export function rowWidth(role: Role, length: number): number | undefined {
  if (role === "rows") return length;
  if (role === "pairs") return 2;
  return role === "triples" ? 3 : undefined;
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

/** Cuts a flat list into rows. */
export function rowsOf<Item>(items: readonly Item[], width: number): Item[][] {
  return Array.from({ length: items.length / width }, (_, row) => items.slice(row * width, (row + 1) * width));
}

/** Names the parts of a node, given an item for each of its operands. */
export function argumentsOf<Named extends Signature, Item>(
  signature: Named,
  node: object,
  items: readonly Item[],
): Arguments<Named, Item> {
  const length = listLength(signature, items.length);
  const fields = node as Record<string, unknown>;
  const named: Record<string, unknown> = {};
  let next = 0;
  for (const name in signature) {
    const role = signature[name];
    if (isList(role)) {
      const list = length === items.length ? items : items.slice(next, next + length);
      named[name] = role === "grid" ? rowsOf(list, fields[name] as number) : list;
      next += length;
    } else named[name] = role === "number" ? items[next++] : fields[name];
  }
  return named as Arguments<Named, Item>;
}
