// An explanation as the text that `unriddle explain` prints.
import type { Explanation, Visits } from "../index.js";
import { counted, grouped } from "./wording.js";

/** A number with more digits than this is easier to read as a power of ten. An estimate is mostly zeros. */
const MOST_DIGITS = 18;
const MOST_DIGITS_ESTIMATED = 9;
/** In less room than this, breaking lines does not help. */
const LEAST_ROOM = 30;

/** The plan, what it saves, and the answer. Lines are broken to fit `columns`, which only a terminal has. */
export function slide(explanation: Explanation, columns = Infinity): string {
  const { reductions, solving, notes, status } = explanation;
  const ruleWidth = reductions.reduce((widest, { rule }) => Math.max(widest, rule.length), 0);
  const plan = reductions.map(({ rule, text }) => hanging(`  ${rule.padEnd(ruleWidth)}  `, text, columns));
  const lack = status === "stopped" ? "  None was found before the stop." : "  None applies.";
  const sections = [
    ["Reductions", ...(plan.length > 0 ? plan : [lack])],
    ["States visited", ...table(explanation)],
    solving.length > 0 ? ["What solve does", ...solving.map((sentence) => hanging("  ", sentence, columns))] : [],
    [describeCount(explanation), ...notes.map((note) => hanging("", note, columns))],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

function hanging(lead: string, text: string, columns: number): string {
  const room = columns - lead.length;
  if (text.length <= room || room < LEAST_ROOM) return lead + text;
  const lines = text.match(new RegExp(`\\S.{0,${room - 1}}(?= |$)|\\S+`, "g")) ?? [];
  return lead + lines.join(`\n${" ".repeat(lead.length)}`);
}

function table({ visits, counting, optimizing }: Explanation): string[] {
  const ways = {
    "Plain enumeration": visits.exhaustive,
    Backtracking: visits.backtrack,
    "Planned loops": visits.loops,
    "Only to count": counting,
    "Only for the best": optimizing,
  };
  const rows = Object.entries(ways).flatMap(([way, each]) => (each ? { way, ...describeVisits(each) } : []));
  const width = Math.max(...rows.map(({ figure }) => figure.length));
  return rows.map(({ way, figure, remark }) =>
    `  ${way.padEnd(rows[0].way.length)}  ${figure.padStart(width)}  ${remark ?? ""}`.trimEnd(),
  );
}

function describeVisits({ states, isExact, estimate }: Visits): { figure: string; remark?: string } {
  if (estimate !== undefined)
    return {
      figure: `about ${shortened(estimate, MOST_DIGITS_ESTIMATED)}`,
      remark: "(an estimate, from random probes)",
    };
  if (!isExact)
    return states > 0n ? { figure: `at least ${grouped(states)}`, remark: "(cut short)" } : { figure: "not measured" };
  if (states === 0n) return { figure: "0", remark: "(no loop is needed)" };
  return { figure: `${String(states).length > MOST_DIGITS ? "about " : ""}${shortened(states, MOST_DIGITS)}` };
}

function shortened(value: bigint, mostDigits: number): string {
  const digits = String(value);
  if (digits.length <= mostDigits) return grouped(value);
  const [mantissa, carry] = Number(`${digits[0]}.${digits.slice(1, 4)}`)
    .toExponential(1)
    .split("e");
  return `${mantissa} × 10^${digits.length - 1 + Number(carry)}`;
}

function describeCount({ count, isCountExact }: Explanation): string {
  if (isCountExact) return `${counted(count, "solution")}.`;
  return count > 0n ? `At least ${counted(count, "solution")}.` : "The number of solutions is not known.";
}
