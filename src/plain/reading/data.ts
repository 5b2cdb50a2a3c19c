// Constants: the values of params, and arrays that are written out.
import { commonDenominator } from "../../model/numbers/decimal.js";
import { is, number, plus, TRUE, times } from "../terms/build.js";
import { constantOf } from "../terms/evaluate.js";
import { type Data, type Ends, isSame, type Table, type Term } from "../terms/term.js";
import { constantTable, isLiteral, listOf, type Scalar, type Sequence, scalar, type Value, viewOf } from "./values.js";

function isConstant(value: Value): value is Scalar {
  if (value.kind === "sequence" || value.options) return false;
  return isLiteral(value.term) && is(value.guard, 1) && value.denominator.kind === "number";
}

/** The arrays at each depth and then the constants, if those are all equally deep and the arrays begin alike. */
function levelsOf(whole: Sequence): { levels: Sequence[][]; leaves: Scalar[] } | undefined {
  const levels: Sequence[][] = [];
  for (let level: Value[] = [whole]; level.length > 0; ) {
    if (level.every(isConstant)) return { levels, leaves: level };
    const rows = level.filter((row) => row.kind === "sequence");
    if (rows.length < level.length || rows.some((row) => !row.items || !isSame(row.first, rows[0].first))) break;
    levels.push(rows);
    level = rows.flatMap(({ items }) => items ?? []);
  }
  return undefined;
}

/** A written array of constants as a table, so that a loop can walk it. Any other array is left as it is. */
export function tabulated(
  whole: Sequence,
  text: string,
  isDeclared: boolean,
  declared: readonly Ends[] = [],
): Sequence {
  const { levels, leaves } = levelsOf(whole) ?? {};
  if (!levels || !leaves) return whole;
  const lengths = levels.map((rows) => rows.map(({ items }) => items?.length ?? 0));
  const longest = lengths.map((level) => level.reduce((most, length) => Math.max(most, length)));
  const isRagged = lengths.some((level, depth) => level.some((length) => length < longest[depth]));
  if (isRagged && levels.length > 2) {
    const rows = (whole.items as Sequence[]).map((row) => tabulated(row, text, false));
    return listOf(rows, whole.first, whole.names);
  }

  const scale = leaves.reduce((least, { denominator }) => commonDenominator(least, constantOf(denominator) ?? 1), 1);
  const dataOf = (value: Value): Data =>
    value.kind === "sequence"
      ? (value.items ?? []).map(dataOf)
      : times(number(scale / (constantOf(value.denominator) ?? 1)), value.term);
  const dimensions = levels.map(
    ([{ first }], depth) => declared[depth] ?? { first, last: plus(first, longest[depth] - 1) },
  );
  const title = scale === 1 ? text : `${text}_times_${scale}`;
  const table: Table = {
    ...constantTable(title, dataOf(whole) as Data[], dimensions),
    isDeclared: isDeclared && scale === 1,
  };

  const width = longest[longest.length - 1];
  const isOfOneEnum = leaves.every(({ names }) => names === leaves[0].names);
  const leaf = (item: Term, indices: readonly Term[]): Scalar => {
    // In rows such as [person, day], each column has an enum of its own.
    const column = indices[indices.length - 1];
    const sample = isOfOneEnum ? leaves[0] : column.kind === "number" && column.value < width && leaves[column.value];
    return { ...scalar(item, TRUE, number(scale)), names: sample ? sample.names : undefined };
  };
  const view = viewOf(
    table,
    leaf,
    levels.map(([{ names }]) => names),
  ) as Sequence;
  if (!isRagged) return view;
  const sizes = constantTable(`${text}_lengths`, lengths[1].map(number), [dimensions[0]]);
  const at = (index: Term): Value => {
    const row = view.at(index) as Sequence;
    return { ...row, last: plus(plus({ kind: "item", table: sizes, operands: [index] }, row.first), -1) };
  };
  return { ...view, at };
}

/** Three or more evenly spaced numbers, as a formula. */
export function progression({ items = [], first, last }: Sequence): Sequence | undefined {
  const values = items.map((item) =>
    isConstant(item) && item.term.kind === "number" && is(item.denominator, 1) ? item.term.value : Number.NaN,
  );
  const step = values[1] - values[0];
  if (values.length < 3 || !values.every((value, position) => value === values[0] + position * step)) return undefined;
  return { kind: "sequence", first, last, at: (index) => scalar(plus(times(number(step), index), values[0])) };
}
