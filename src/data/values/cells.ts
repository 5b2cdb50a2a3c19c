// Reads cells as values. Cells that belong together hold one kind of value, the kind that most of them have, so that
// the cell which is blamed is the odd one.

import type { Param } from "../../language/statements/params.js";
import { quoted } from "../../language/values/enums.js";
import { type Cell, type Cells, nameIn } from "../contents.js";
import { DataError, quote } from "../errors.js";
import type { Names } from "../names.js";
import type { Outline } from "../outline.js";
import type { NumberReader } from "./numbers.js";
import { isNumeric, numberAdvice } from "./numerals.js";
import { isTick, truthOf } from "./truth.js";

interface Kind {
  fits(cell: Cell): boolean;
  /** Completes `"…" is not`. */
  describe(text: string): string;
  /** The cells, all of which fit. */
  read(cells: Cells): Param[];
}

const TRUTH: Kind = {
  fits: (cell) => truthOf(cell) !== undefined,
  describe: () => "true or false, or yes or no",
  read: ({ values }) => values.map((cell) => truthOf(cell) === true),
};

export function readCells(cells: Cells, outline: Outline, numbers: NumberReader): Param[] {
  const { values, placeOf } = cells;
  // What is nested in a record of JSON is read as it would be anywhere else in JSON.
  if (values.some((cell) => typeof cell === "object")) return filled(cells).values as Param[];
  // A long column repeats itself, so each text is read once.
  const slots = new Map<Cell, number>();
  const slotOf = values.map((cell) => slots.get(cell) ?? slots.set(cell, slots.size).size - 1);
  const distinct = { ...cells, values: [...slots.keys()], placeOf: (slot: number) => placeOf(slotOf.indexOf(slot)) };
  const read = readDistinct(distinct, outline, numbers);
  return slotOf.map((slot) => read[slot]);
}

function readDistinct(cells: Cells, outline: Outline, numbers: NumberReader): Param[] {
  const { values, enumName } = cells;
  if (enumName !== undefined) return readAs(memberKind([enumName], outline), cells);

  const number: Kind = {
    fits: isNumeric,
    describe: (text) => `a number${numberAdvice(text)}`,
    read: (all) => numbers.read(all),
  };
  if (values.every(isNumeric)) return number.read(cells);
  const enums = [...outline.members.keys()];
  const owners = enums.filter((name) => values.every(memberKind([name], outline).fits));
  if (owners.length > 0) {
    if (values.every((cell) => typeof cell === "string" && TRUTH.fits(cell))) throw unclear(cells, owners[0]);
    if (!values.every(TRUTH.fits)) return memberKind(owners, outline).read(cells);
  }
  const isTicked = values.some(isTick) && values.every((cell) => cell === "" || isTick(cell));
  if (isTicked) return TRUTH.read(cells);

  const kinds = [number, TRUTH, ...enums.map((name) => memberKind([name], outline))];
  const counts = kinds.map(({ fits }) => values.reduce((count: number, cell) => count + Number(fits(cell)), 0));
  const most = Math.max(...counts);
  const describe = (text: string): string =>
    numberAdvice(text) ? number.describe(text) : "a number, true or false, or a member of an enum";
  return readAs(most === 0 ? { ...number, describe } : kinds[counts.indexOf(most)], cells);
}

function readAs(kind: Kind, cells: Cells): Param[] {
  const { values, placeOf } = filled(cells);
  const odd = values.findIndex((cell) => !kind.fits(cell));
  if (odd < 0) return kind.read(cells);
  throw new DataError(placeOf(odd), `${quote(values[odd])} is not ${kind.describe(nameIn(values[odd]))}`);
}

function filled(cells: Cells): Cells {
  const empty = cells.values.indexOf("");
  if (empty < 0) return cells;
  const place = cells.placeOf(empty);
  const advice = cells.values.some(truthOf) ? "; an empty cell is false only among ticks, such as x" : "";
  throw new DataError(place, place.isJson ? "the value is missing" : `the cell is empty, and needs a value${advice}`);
}

/**
 * Members of the first of the `owners`, each by its name or as in `Roof.none`. Where there are several owners, the model
 * decides by how it uses the value.
 */
function memberKind(owners: readonly string[], outline: Outline): Kind {
  const [owner] = owners;
  const members = outline.members.get(owner) as Names;
  const prefix = `${owner}.`;
  const memberIn = (text: string): string | undefined =>
    members.find(text) ?? (text.startsWith(prefix) ? members.find(text.slice(prefix.length)) : undefined);
  return {
    fits: (cell) => memberIn(nameIn(cell)) !== undefined,
    describe: (text) => `a member of \`${owner}\`${members.advice(text)}`,
    read: ({ values }) =>
      values.map((cell) => (owners.length === 1 ? prefix : "") + quoted(memberIn(nameIn(cell)) as string)),
  };
}

function unclear({ values, placeOf }: Cells, owner: string): DataError {
  const [cell] = values;
  const choice = `${quote(cell)} may be a truth value or a member of \`${owner}\``;
  return new DataError(
    placeOf(0),
    `${choice}; write \`${truthOf(cell)}\` for one, or \`${owner}.${cell}\` for the other`,
  );
}
