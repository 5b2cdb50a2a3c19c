// Rows that stand among a table's data and are none of it: totals, notes, units, and the header again.
// What is left out draws a warning, since each is told only by its looks.
import type { Cell } from "../contents.js";
import { quote, type Warn } from "../errors.js";
import { placeIn, type Sheet, widthOf } from "../formats/sheet.js";
import type { Outline } from "../outline.js";
import { isNumeric, MARKS, PLAIN_INTEGER, readWith } from "../values/numerals.js";

const TOTAL_WORDS =
  "(?:sub-?)?totals?|(?:zwischen|gesamt)?summe|gesamt(?:ergebnis)?|totale|totaal|итого|[合总總小][计計]";
/** A label that can be nothing else; and one that may be a name too, unless its row adds up. */
const TOTAL = new RegExp(`^(?:grand )?(?:${TOTAL_WORDS}) ?:?$`, "i");
const LIKE_TOTAL = new RegExp(`(?:^|[ (-])(?:${TOTAL_WORDS}|sum|summ?a|razem|всего)(?:$|[ :)])`, "i");
const AVERAGE_WORDS = "average|avg|mean|median|durchschnitt|mittelwert|moyenne";
const AVERAGE = new RegExp(`^(?:${AVERAGE_WORDS}) ?:?$`, "i");
const STATISTIC = new RegExp(`^(?:${AVERAGE_WORDS}|min(?:imum)?|max(?:imum)?|count) ?:?$`, "i");
const SENTENCE = /^[*#]|[.:]$|: | .+ /;

/** Cells may have been rounded for show, so under the label of a total a sum need only be near. */
const NEAR = 0.005;
const EXACT = 1e-12;
/** With fewer numbers above it than this, a row may hold their sums by chance. */
const FEWEST_TELLING = 6;
/** How near the foot a total of the whole table is looked for. */
const LAST_ROWS = 8;

type Row = readonly Cell[];

export function headsTotals(heading: string, outline: Outline): boolean {
  return (TOTAL.test(heading) || /^sum$/i.test(heading)) && !outline.isValue(heading);
}

export function withoutAsides<Kind extends Sheet>(sheet: Kind, outline: Outline, warn: Warn): Kind {
  if (sheet.isJson || sheet.rows.length < 2) return sheet;
  const kept = { ...sheet, rows: [] as Row[], rowNumbers: [] as number[] };
  const end = startOfNotes(sheet, outline);
  const isTotal = totalFinder(kept.rows, outline);
  for (const [index, row] of sheet.rows.entries()) {
    if (isHeaderAgain(row, sheet, outline)) continue;
    const [label, isLast] = [labelOf(row), index === end - 1];
    const say = (message: string): void => warn(placeIn(sheet, index, undefined), message);
    const summed = isLast && !outline.isValue(label) ? numbersSummed(row, kept.rows) : 0;
    if (index >= end) say(`${quote(label)} is taken for a note, and left out`);
    else if (index === 0 && areUnits(sheet, outline))
      say("the row has no values, so it is taken for units and left out");
    else if (isTotal(row, label, end - index <= LAST_ROWS))
      say(`the row says ${quote(label)}, so it is taken for a total and left out`);
    else if (summed > 0 && label === "" && labelOf(kept.rows[0]) !== "") {
      say("the row holds the sums of those above, so it is taken for a total and left out");
    } else {
      if (summed >= FEWEST_TELLING || (summed > 0 && followsGap(sheet, index))) {
        say("the row holds the sums of those above, but is read as data; if it is a total, label it so");
      } else if (isLast && mayBeSummary(label, followsGap(sheet, index)) && !outline.isValue(label)) {
        say(`the row says ${quote(label)}, but is read as data; if it sums up those above, remove it`);
      }
      kept.rows.push(row);
      kept.rowNumbers.push(sheet.rowNumbers[index]);
    }
  }
  return kept;
}

/** Judges each row in turn, while `above` gains those that are data. */
function totalFinder(above: readonly Row[], outline: Outline): (row: Row, label: string, isAtFoot: boolean) => boolean {
  // Where the rows begin that a subtotal would sum.
  let groupStart = 0;
  let wasTotal = false;
  return (row, label, isAtFoot) => {
    const isStatistic = wasTotal && STATISTIC.test(label);
    wasTotal = false;
    if (!(isStatistic || LIKE_TOTAL.test(label)) || outline.isValue(label)) return false;
    const sums = (rows: readonly Row[]): boolean => row.some((_, column) => isSum(row, rows, column, NEAR));
    wasTotal = isStatistic || TOTAL.test(label) || sums(above.slice(groupStart)) || (isAtFoot && sums(above));
    groupStart = above.length;
    return wasTotal;
  };
}

/** "Max" and "Total Recall" are names, unless a gap sets their row apart. */
function mayBeSummary(label: string, isApart: boolean): boolean {
  return AVERAGE.test(label) || (isApart && (STATISTIC.test(label) || LIKE_TOTAL.test(label)));
}

/** The first cell that is neither empty nor a number. */
function labelOf(row: Row): string {
  return String(row.find((cell) => cell !== "" && !isNumeric(cell)) ?? "");
}

function followsGap({ rowNumbers }: Sheet, row: number): boolean {
  return rowNumbers[row] > rowNumbers[row - 1] + 1;
}

/** Files that are joined end to end keep their headers. A grid of members may have a row like its header by chance. */
function isHeaderAgain(row: Row, { headings }: Sheet, outline: Outline): boolean {
  if (!headings?.every((heading, column) => (row[column] ?? "") === heading)) return false;
  return widthOf(headings) > 1 && !headings.some((heading) => outline.isValue(heading));
}

/** Whether the first row has neither a label nor a value, where the second has both. */
function areUnits({ headings, rows: [first, second] }: Sheet, outline: Outline): boolean {
  const labelAt = second.findIndex((cell) => cell !== "");
  const hasNoLabel = (first[labelAt] ?? "") === "" && !isNumeric(second[labelAt]);
  return headings !== undefined && hasNoLabel && second.some(isNumeric) && !first.some((cell) => outline.isValue(cell));
}

/** Notes are alone in their rows, at the foot of a wider table. The first is a sentence, below a gap or a total. */
function startOfNotes(sheet: Sheet, outline: Outline): number {
  const { rows } = sheet;
  const lastWide = rows.findLastIndex((row) => row.filter((cell) => cell !== "").length > 1);
  for (let row = lastWide + 1; row > 0 && row < rows.length; row++) {
    const label = labelOf(rows[row]);
    const isApart = followsGap(sheet, row) || TOTAL.test(labelOf(rows[row - 1]));
    if (isApart && SENTENCE.test(label) && !outline.isValue(label)) return row;
  }
  return rows.length;
}

/** If each number in the row is the sum of its column, how many cells those columns have above it; otherwise 0. */
function numbersSummed(row: Row, above: readonly Row[]): number {
  const columns = [...row.keys()].filter((column) => isNumeric(row[column]));
  return columns.every((column) => isSum(row, above, column, EXACT)) ? columns.length * above.length : 0;
}

/** Whether the row's cell in `column` is the sum of two or more above it, with either decimal mark. */
function isSum(row: Row, above: readonly Row[], column: number, tolerance: number): boolean {
  return MARKS.some((mark) => {
    const numberIn = (cells: Row): number => {
      const text = String(cells[column] ?? "");
      return PLAIN_INTEGER.test(text) ? Number(text) : (readWith(mark, text)?.value ?? 0);
    };
    const total = numberIn(row);
    if (total === 0) return false;
    let [sum, terms] = [0, 0];
    for (const cells of above) {
      const term = numberIn(cells);
      sum += term;
      terms += Number(term !== 0);
    }
    return terms > 1 && Math.abs(sum - total) <= tolerance * Math.abs(total);
  });
}
