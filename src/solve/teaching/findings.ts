import type { Reduction } from "../../engines/loops/plan.js";
import { condense, listed } from "../../engines/loops/planning/notes.js";
import { printDomain } from "../../evaluation/print.js";
import { sizeOf } from "../../model/domain.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { Lesson } from "./lesson.js";

/** Of ranges that take more characters than this, only the first is given. */
const LONGEST_LIST = 100;

/** What presolve learnt about single variables. */
export function describeNarrowing({ problem: stated, cut }: Lesson, { problem, without }: Presolved): Reduction[] {
  const narrowed = stated.variables.flatMap(({ name, domain, members }, id) => {
    const left = problem.variables[id].domain;
    if (sizeOf(left) === sizeOf(domain)) return [];
    const isFixed = sizeOf(left) === 1;
    return {
      isFixed,
      text: isFixed ? `${name} = ${members?.[left[0]] ?? left[0]}` : `${name} in ${printDomain(left, members)}`,
    };
  });
  if (narrowed.length === 0 || without?.has("narrow")) return [];
  const all = narrowed.map(({ text }) => text).join(", ");
  const fixed = narrowed.filter(({ isFixed }) => isFixed).length;
  const ofThem = fixed > 0 ? `, ${fixed === narrowed.length ? "each" : `${fixed} of them`} to one value` : "";
  const summary = `narrow ${narrowed.length} ranges${ofThem}; for example, ${narrowed[0].text}`;
  const effect = all.length > LONGEST_LIST && narrowed.length > 1 ? summary : `leave ${all}`;
  return [{ rule: "narrow", text: `before any search, the conditions ${cut ? "and the cut-off " : ""}${effect}` }];
}

/** What presolve worked out about divisors, in the user's words. */
export function describeFindings({ findings, problem }: Presolved): Reduction[] {
  const notes = findings.map((finding) => {
    const subject = listed(finding.variables.map((variable) => problem.variables[variable].name));
    if (finding.rule === "divisors")
      return { subject, text: `the divisors of ${finding.multiple} leave few values for ${subject}, found beforehand` };
    if (finding.rule === "unit fractions")
      return {
        subject,
        text: `the greatest of some fractions is at least their mean, which leaves few values for ${subject}`,
      };
    const index = finding.variables.length > 1 ? "their greatest common divisor" : "its value";
    return {
      subject,
      text: `${finding.tests} tests of what divides ${subject} are sieved into one table, read by ${index}`,
    };
  });
  const distinct = new Map(notes.map((note) => [note.text, note]));
  return condense([...distinct.values()].map((note) => ({ ...note, rule: "divisors" })));
}
