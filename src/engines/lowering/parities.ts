import type { Encoder } from "../../encoding/encoder.js";
import { residue } from "../../model/numbers/arithmetic.js";
import { BitMatrix } from "../../model/numbers/bit-matrix.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import { parityEquationsOf } from "../../presolve/structure/parity.js";
import { constantView, type Signed, type View } from "../../propagation/literals.js";
import { GaussJordan } from "../../propagation/propagators/gauss-jordan.js";
import type { Views } from "./views.js";

/** Adds elimination to the conditions modulo 2, each of which is also posted by itself. */
export function* postParities({ problem, ranges }: Presolved, views: Views, encoder: Encoder): Steps<void> {
  const equations = yield* parityEquationsOf(problem, ranges);
  if (equations.length === 0) return;
  const parities = equations.map(({ operands }) =>
    operands.map((id) => (encoder.span(views.viewOf(id)) > 2 ? views.residueOf(id, 2) : views.viewOf(id))),
  );
  // A column says whether a variable is above its least value. The last is the constant.
  const variables: Signed[] = [...new Set(parities.flat().map(({ signed }) => signed & ~1))].sort(
    (left, right) => left - right,
  );
  const columns = new Map(variables.map((variable, column) => [variable, column]));
  const truths: View[] = variables.map((signed) => ({ signed, offset: 0 - encoder.trail.lower[signed] }));
  const rows = parities.map((terms, row) => {
    const ones = terms.filter(
      ({ signed, offset }) => residue(encoder.trail.lower[signed & ~1], 2) !== residue(offset, 2),
    );
    const isOdd = (ones.length % 2 === 1) !== equations[row].isOdd;
    return terms.map(({ signed }) => columns.get(signed & ~1) as number).concat(isOdd ? variables.length : []);
  });
  const matrix = yield* BitMatrix.reduced(rows, truths.push(constantView(1)));
  if (matrix) encoder.network.addPropagator(new GaussJordan(encoder.trail, matrix, truths, encoder.newBackoff()));
}
