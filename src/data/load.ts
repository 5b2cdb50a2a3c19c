// From a model's text and its data files to the model: read each file, settle the enums, fill the params, and parse.
import { readDeclarations } from "../language/declarations.js";
import { ParamError } from "../language/param-error.js";
import { parse } from "../language/parse.js";
import { parseMembers } from "../language/reading/statement-parser.js";
import { withSource } from "../language/source.js";
import type { Param } from "../language/statements/params.js";
import type { Model } from "../model/model.js";
import { harmless } from "../text/errors.js";
import { blame } from "./blame.js";
import type { Cells, DecimalMark, Filling } from "./contents.js";
import { describePlace, type Warn } from "./errors.js";
import { type FileContents, readFile } from "./file.js";
import { Membership } from "./members.js";
import { Names } from "./names.js";
import { checkArguments, type DataFile, type DataOptions } from "./options.js";
import { Outline } from "./outline.js";
import { type Arranged, arrangeArray, arrangeJson, arrangeRows } from "./values/arrange.js";
import { readCells } from "./values/cells.js";
import { withImpliedCells } from "./values/distances.js";
import { NumberReader } from "./values/numbers.js";

const MOST_WARNINGS = 20;

export interface Loaded {
  readonly model: Model;
  /** With these, `parse` makes the same model from the text alone. */
  readonly params: Readonly<Record<string, Param | undefined>>;
}

export function load(text: string | Uint8Array, data: readonly DataFile[], options: DataOptions): Loaded {
  checkArguments(data, options);
  const { decimalMark, encoding, params: stated = {}, ...rest } = options;
  const given = new Map(
    Object.entries(stated).flatMap(([name, value]) =>
      value === undefined ? [] : [[name.normalize(), value] as const],
    ),
  );
  const outline = new Outline(readDeclarations(text, options.file));
  for (const [name, value] of given) takeGivenMembers(name, value, outline);
  const warn = warner(options.onWarning);
  const membership = new Membership(outline);

  const files = readFiles(data, encoding, outline, membership, warn);
  const chosen = chooseFillings(files, given, warn);
  const arranged = new Map(files.flatMap((file) => arrange(file, chosen, decimalMark, outline, membership, warn)));
  const params = {
    ...Object.fromEntries(Array.from(membership.sources.keys(), (name) => [name, membership.membersOf(name)])),
    ...Object.fromEntries(Array.from(arranged, ([name, { value }]) => [name, value])),
    ...Object.fromEntries(given),
  };
  try {
    return { model: parse(text, { ...rest, params }), params };
  } catch (error) {
    throw (error instanceof ParamError && blame(error.flaw, arranged, files, outline)) || error;
  }
}

/** Members that the caller gives win over those of any file. `parse` reports what is wrong with them. */
function takeGivenMembers(name: string, value: Param, outline: Outline): void {
  if (outline.enumHeaded(name) !== name || outline.members.has(name)) return;
  const members = typeof value === "string" ? withSource(value, name, ({ text }) => parseMembers(text)) : value;
  if (Array.isArray(members)) outline.members.set(name, new Names(members.map((member) => String(member).normalize())));
}

function warner(onWarning: DataOptions["onWarning"]): Warn {
  let count = 0;
  return (place, message) => {
    if (++count <= MOST_WARNINGS) onWarning?.(harmless(`${describePlace(place)}: warning: ${message}`));
  };
}

/** Tables are read before grids and lists, whose labels are told from their values best when the members are known. */
function readFiles(
  data: readonly DataFile[],
  encoding: string | undefined,
  outline: Outline,
  membership: Membership,
  warn: Warn,
): FileContents[] {
  const files: FileContents[] = [];
  for (const isTable of [true, false]) {
    for (const [index, file] of data.entries()) {
      if ((file.param === undefined) !== isTable) continue;
      files[index] = readFile(file, encoding, outline, warn);
      membership.takeLists(files[index].namings);
    }
  }
  membership.takeMentions(files.flatMap(({ namings }) => namings));
  return files;
}

/** Where several give one param, the last wins, so that a small file can amend a large one. */
function chooseFillings(files: readonly FileContents[], given: ReadonlyMap<string, Param>, warn: Warn): Set<Filling> {
  const latest = new Map<string, Filling>();
  for (const filling of files.flatMap(({ fillings }) => fillings)) {
    const { param, place } = filling;
    if (given.has(param)) continue;
    const earlier = latest.get(param);
    if (earlier) warn(place, `this replaces the value of \`${param}\` that ${earlier.place.file} gives`);
    latest.set(param, filling);
  }
  return new Set(latest.values());
}

function cellsIn(filling: Filling): readonly Cells[] {
  if (filling.kind === "json") return [];
  return filling.kind === "rows" ? filling.columns : [filling.cells];
}

function arrange(
  { fillings, usualMark }: FileContents,
  chosen: ReadonlySet<Filling>,
  decimalMark: DecimalMark | undefined,
  outline: Outline,
  membership: Membership,
  warn: Warn,
): [string, Arranged][] {
  const groups = fillings.flatMap(cellsIn).filter(({ enumName }) => enumName === undefined);
  const numbers = new NumberReader(groups, decimalMark, usualMark, warn);
  const arrangeOne = (filling: Filling): Arranged => {
    if (filling.kind === "json") return arrangeJson(filling, outline.indicesOf(filling.param), membership);
    const values = cellsIn(filling).map((cells) => readCells(cells, outline, numbers));
    return filling.kind === "rows" ? arrangeRows(filling, values) : arrangeArray(filling, values[0], membership);
  };
  return fillings
    .filter((filling) => chosen.has(filling))
    .map((filling) => [filling.param, arrangeOne(withImpliedCells(filling, membership, warn))]);
}
