import type { Reduction } from "../engines/loops/plan.js";
import { condense, listed } from "../engines/loops/planning/notes.js";
import type { Presolved } from "../presolve/presolve.js";

/** What presolve worked out about divisors, in the user's words. */
export function describeFindings({ findings, problem }: Presolved): Reduction[] {
  const notes = findings.map((finding) => {
    const subject = listed(finding.variables.map((variable) => problem.variables[variable].name));
    if (finding.rule === "divisors")
      return { subject, text: `the divisors of ${finding.multiple} leave few values for ${subject}, found beforehand` };
    const index = finding.variables.length > 1 ? "their greatest common divisor" : "its value";
    return {
      subject,
      text: `${finding.tests} tests of what divides ${subject} are sieved into one table, read by ${index}`,
    };
  });
  const distinct = new Map(notes.map((note) => [note.text, note]));
  return condense([...distinct.values()].map((note) => ({ ...note, rule: "divisors" })));
}
