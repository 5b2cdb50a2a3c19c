// Settings: a row for each param, with its name and then its one value.
import type { Contents, Filling } from "../contents.js";
import { DataError, quote, type Warn } from "../errors.js";
import { placeIn, type Sheet } from "../formats/sheet.js";
import type { Outline } from "../outline.js";

/** Whether the row that looks most like a header has a value straight after its name, and none under it. */
export function areSettings({ rows, headerAt }: Sheet, outline: Outline): boolean {
  if (headerAt === undefined) return false;
  const [name, value = ""] = rows[headerAt].filter((cell) => cell !== "");
  const param = outline.paramHeaded(String(name));
  const isSingle = param !== undefined && outline.indicesOf(param).length === 0;
  const under = rows[headerAt + 1]?.[rows[headerAt].indexOf(name)] ?? "";
  const isAboveValue = outline.isValue(under) && !outline.isHeading(String(under));
  return isSingle && !isAboveValue && outline.isValue(value) && !outline.isHeading(String(value));
}

export function readSettings(sheet: Sheet, outline: Outline, warn: Warn): Contents {
  const { rows, headerAt = 0 } = sheet;
  const column = rows[headerAt].findIndex((cell) => cell !== "");
  const fillings = new Map<string, Filling>();
  for (const [row, cells] of rows.entries()) {
    const [name = "", value = "", next = ""] = cells.slice(column);
    const param = outline.paramHeaded(String(name));
    const place = placeIn(sheet, row, column + 1);
    if (param === undefined) {
      const message = `the row ${quote(name)} is not used${outline.nearest(String(name))}`;
      if (row > headerAt || outline.isValue(value)) warn(placeIn(sheet, row, undefined), message);
    } else if (fillings.has(param)) {
      throw new DataError(place, `row ${fillings.get(param)?.place.row} also names \`${param}\``);
    } else if (outline.isValue(next)) {
      const advice = "for an array, put its name above a column; a cell that holds the separator needs quotes";
      throw new DataError(
        placeIn(sheet, row, column + 2),
        `${quote(next)} is a second value for \`${param}\`; ${advice}`,
      );
    } else
      fillings.set(param, { kind: "array", param, place, cells: { values: [value], placeOf: () => place }, axes: [] });
  }
  return { namings: [], fillings: [...fillings.values()] };
}
