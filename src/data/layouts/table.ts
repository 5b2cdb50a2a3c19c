// A table: a header names its columns after the model's params and enums, and each row holds one value of each param.
import type { Axis, Cell, Cells, Contents, Filling, Naming } from "../contents.js";
import { DataError, listed, quote, type Warn } from "../errors.js";
import { columnName, columnOf, letterOf, placeIn, type Table } from "../formats/sheet.js";
import type { Outline } from "../outline.js";
import { isNumeric } from "../values/numerals.js";
import { chooseKeys, isShuffledNumbering } from "./keys.js";

const SPLIT_NUMBER = /^-?\p{Sc}?[1-9]\d{0,2},\d{3}(\.\d+)?$/u;

/** What a column's heading names. `role` may name both `param role` and `enum Role`, whose members it then holds. */
interface Column {
  readonly index: number;
  readonly heading: string;
  readonly param: string | undefined;
  enumName: string | undefined;
  /** Whether it says which member each row is about. */
  isKey: boolean;
}

export function readTable(table: Table, outline: Outline, warn: Warn): Contents {
  return new TableReader(table, outline, warn).read();
}

class TableReader {
  private readonly columns: readonly Column[];
  private readonly cells: Map<Column, Cells> = new Map();
  /** Whether the order of the rows alone gives some param its indices. */
  private isPositional = false;

  constructor(
    private readonly table: Table,
    private readonly outline: Outline,
    private readonly warn: Warn,
  ) {
    const params = table.headings.map((heading) => outline.paramHeaded(heading));
    const enums = table.headings.map((heading) => outline.enumHeaded(heading));
    const indexing = new Set(params.flatMap((param) => (param === undefined ? [] : outline.indicesOf(param))));
    this.columns = table.headings.map((heading, index) => {
      const [param, enumName] = [params[index], enums[index]];
      const indices = param === undefined ? [] : outline.indicesOf(param);
      const mayBeKey = enumName !== undefined && indexing.has(enumName) && enums.indexOf(enumName) === index;
      const isOnlyKey = mayBeKey && (indices.length === 0 || indices.includes(enumName));
      return { index, heading, param: isOnlyKey ? undefined : param, enumName, isKey: false };
    });
  }

  read(): Contents {
    const { table, columns } = this;
    if (columns.every(({ param, enumName }) => param === undefined && enumName === undefined)) {
      throw noHeader(table, this.outline);
    }
    if (table.rows.length === 0) throw new DataError({ file: table.file }, "there are no rows under the header");
    const filled = new Map<string, Column>();
    for (const column of columns) {
      if (column.param === undefined) continue;
      const other = filled.get(column.param);
      if (other) {
        const both = table.isJson
          ? `${other.heading} and ${column.heading}`
          : [other, column].map(({ index }) => letterOf(index)).join(" and ");
        throw new DataError({ file: table.file }, `the columns ${both} both name \`${column.param}\``);
      }
      filled.set(column.param, column);
    }
    const fillings = Array.from(filled, ([param, column]) => this.fillingOf(param, column));
    this.warnOfUnused();
    if (fillings.length === 0) this.warnOfNamesake();
    return { fillings, namings: this.namings(fillings.length > 0) };
  }

  private fillingOf(param: string, column: Column): Filling {
    const place = placeIn(this.table, undefined, column.index);
    const cells = this.cellsOf(column);
    const indices = this.outline.indicesOf(param);
    const { isArray = cells.values.length > 1 || this.soleKey(column) !== undefined } =
      this.outline.params.get(param) ?? {};
    if (indices.length === 0 && !isArray) return { kind: "array", param, place, cells: withoutEmpty(cells), axes: [] };
    // An array or an object in a record holds all the further dimensions itself.
    const isNested = cells.values.some((cell) => typeof cell === "object");
    const spread = isNested || indices.length === 0 ? [indices.at(0)] : indices;
    return { kind: "array", param, place, cells, axes: this.axesOf(param, spread, column) };
  }

  private axesOf(param: string, indices: readonly (string | undefined)[], column: Column): Axis[] {
    const along = { length: this.table.rows.length, stepOf: (cell: number): number => cell };
    const keyed = (key: Column, isPart = false): Axis => {
      key.isKey = true;
      return { ...along, enumName: key.enumName, labels: this.cellsOf(key), isPart };
    };
    if (indices.length === 1 && indices[0] === undefined) {
      const key = this.soleKey(column);
      this.isPositional ||= !key;
      return [key ? keyed(key, true) : along];
    }
    const keys: (Column | undefined)[] = [];
    for (const enumName of indices) {
      const isNamed = (key: Column): boolean => key !== column && key.enumName === enumName && !keys.includes(key);
      keys.push(enumName === undefined ? undefined : this.columns.find(isNamed));
    }
    const lacking = indices.filter((_, level) => !keys[level]);
    const spare = lacking.length === 0 ? [] : this.standIns(lacking);
    // Nothing else could say which member a row is about, so the rows are in the enum's order.
    if (indices.length === 1 && lacking.length === 1 && spare.length === 0) return [along];
    if (lacking.includes(undefined) || (lacking.length > 0 && lacking.length !== spare.length)) {
      throw this.noKey(param, indices, lacking, column);
    }
    return indices.map((enumName, level) =>
      keyed(keys[level] ?? this.adopt(spare.shift() as Column, enumName, indices.length)),
    );
  }

  /** The columns that name nothing: all of them, unless some are clearly the `lacking` keys. */
  private standIns(lacking: readonly (string | undefined)[]): Column[] {
    const spare = this.columns.filter((other) => this.isSpare(other));
    const chosen = chooseKeys(
      this.table,
      spare.map(({ index }) => index),
      lacking,
      this.outline,
    );
    return chosen?.map((index) => this.columns[index]) ?? spare;
  }

  /** The column of the table's one enum, unless that holds the values of a param. */
  private soleKey(column: Column): Column | undefined {
    const keys = this.columns.filter((other) => other !== column && other.enumName && !other.param);
    return keys.length === 1 ? keys[0] : undefined;
  }

  /** Takes a column that names nothing for a key, as `from` and `to` are in `from,to,km`. */
  private adopt(column: Column, enumName: string | undefined, rank: number): Column {
    column.enumName = enumName;
    if (rank === 1 && !this.outline.members.has(enumName as string) && column.heading !== "") {
      const place = placeIn(this.table, undefined, column.index);
      this.warn(place, `it is taken for \`${enumName}\`, since no column has that name`);
    }
    return column;
  }

  private noKey(param: string, indices: readonly unknown[], lacking: readonly unknown[], column: Column): DataError {
    const grid = `give it a grid of its own, as in \`--data ${param}=FILE\``;
    const keys = `head the column that says which one each row is about \`${lacking[0]}\``;
    const message = lacking.includes(undefined)
      ? `\`${param}\` has ${indices.length} dimensions, which one column cannot fill; ${grid}`
      : `\`${param}\` has a value for each \`${lacking[0]}\`; ${keys}`;
    return new DataError(placeIn(this.table, undefined, column.index), message);
  }

  private isSpare({ index, param, enumName }: Column): boolean {
    return param === undefined && enumName === undefined && this.table.rows.some((row) => (row[index] ?? "") !== "");
  }

  private namings(hasFillings: boolean): Naming[] {
    const named = this.columns.filter(({ enumName }) => enumName !== undefined);
    const keys = hasFillings ? named.filter(({ isKey }) => isKey) : named;
    return named.map((column) => ({
      kind: keys.length === 1 && keys[0] === column ? "list" : "mentions",
      enumName: column.enumName as string,
      labels: this.cellsOf(column),
    }));
  }

  private warnOfUnused(): void {
    const { table, outline } = this;
    for (const column of this.columns) {
      const { index, heading, param, enumName, isKey } = column;
      const isIdle = enumName !== undefined && param === undefined && !isKey && outline.members.has(enumName);
      if (!isIdle && !this.isSpare(column)) continue;
      const advice = isIdle ? "" : this.adviceOn(column);
      const what = `${table.isJson ? "key" : "column"} ${heading === "" ? columnName(table, index) : quote(heading)}`;
      this.warn({ file: table.file }, `the ${what} is not used${advice}`);
      if (this.columns[index - 1]?.param !== undefined && !table.isJson) this.warnOfSplitNumber(index);
    }
  }

  private adviceOn({ index, heading }: Column): string {
    const { table, outline } = this;
    if (this.isPositional && isShuffledNumbering(table, index))
      return ", so the rows are read in the file's order; if it numbers them, sort them by it first";
    return gridAdvice(heading, table.file, outline) || outline.nearest(heading);
  }

  /** A file that fills no param, but is called after one, was likely meant for it. */
  private warnOfNamesake(): void {
    const { file } = this.table;
    const param = this.outline.paramHeaded(file.replace(/^.*[/\\]|\.\w+$/g, ""));
    if (param !== undefined)
      this.warn({ file }, `to fill \`${param}\` with these rows, write \`--data ${param}=${file}\``);
  }

  /** `1,299.90` without quotes is two cells, and the second may go unseen in a column of remarks. */
  private warnOfSplitNumber(column: number): void {
    const { rows } = this.table;
    const isSplit = (row: readonly Cell[]): boolean => SPLIT_NUMBER.test(`${row[column - 1]},${row[column]}`);
    const at = rows.findIndex(isSplit);
    if (at < 0 || rows.every(isSplit) || rows.some((row) => !isSplit(row) && isNumeric(row[column] ?? ""))) return;
    const halves = `${quote(rows[at][column - 1])} and ${quote(rows[at][column])}`;
    this.warn(placeIn(this.table, at, column - 1), `${halves} may be one number, which then needs quotes around it`);
  }

  private cellsOf(column: Column): Cells {
    const cells = this.cells.get(column) ?? columnOf(this.table, column.index, column.enumName);
    this.cells.set(column, cells);
    return cells;
  }
}

/** A single value stands in any one row, or is repeated in each. */
function withoutEmpty(cells: Cells): Cells {
  const rows = [...cells.values.keys()].filter((row) => cells.values[row] !== "");
  if (rows.length === 0) return cells;
  return { ...cells, values: rows.map((row) => cells.values[row]), placeOf: (index) => cells.placeOf(rows[index]) };
}

/** A heading that is a member of an enum is likely a column of a grid. */
function gridAdvice(heading: string, file: string, outline: Outline): string {
  const isAcross = (param: string): boolean => outline.isMemberOf(outline.indicesOf(param)[1], heading);
  const param = [...outline.params.keys()].find(isAcross);
  return param === undefined ? "" : `; if it belongs to a grid, name its param, as in \`--data ${param}=${file}\``;
}

function noHeader({ file, headings }: Table, outline: Outline): DataError {
  const near = headings.map((heading) => outline.nearest(heading)).find(Boolean);
  const params = [...outline.params.keys()];
  const advice = near ?? (params.length === 0 ? "; it has no params" : `; its params are ${listed(params)}`);
  const grids = params.filter((param) => outline.indicesOf(param).length === 2);
  const namesake = outline.paramHeaded(file.replace(/^.*[/\\]|\.\w+$/g, ""));
  const likely = namesake ?? (grids.length === 1 ? grids[0] : "NAME");
  const grid = `\nTo fill one param from a grid or a list, name it: \`--data ${likely}=${file}\``;
  return new DataError({ file }, `no heading names a param or an enum of the model${advice}${grid}`);
}
