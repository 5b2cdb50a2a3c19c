/** The weights are whole parts of this, which the usual denominators divide. */
const WHOLE = 840;
const TOLERANCE = 1e-9;

/**
 * A weight for each task such that no set of tasks weighs much more than one whole, and the sum of weight times length is about
 * the greatest. That is the dual of scheduling the sets with interruptions (Mingozzi and others), solved on a dense tableau.
 * Rounding errors can only make the weights less useful.
 */
export function sharesOf(sets: readonly (readonly number[])[], lengths: readonly number[]): number[] {
  const width = lengths.length;
  // A row says how a basic variable falls as each of the others rises, and then its value. Slight differences break ties.
  const rows = sets.map((set, index) => {
    const row = new Float64Array(width + 1);
    for (const task of set) row[task] = 1;
    row[width] = 1 + index * TOLERANCE;
    return row;
  });
  const gains = Float64Array.from([...lengths, 0], (length) => -length);
  /** The task whose weight each row and each column stands for; -1 for a slack. */
  const basic = sets.map(() => -1);
  const nonbasic = [...lengths.keys()];
  for (let pivots = 0; pivots < 4 * width; pivots++) {
    const column = gains.indexOf(Math.min(...gains.subarray(0, width)));
    let leaving = -1;
    let leastRatio = Infinity;
    for (const [index, row] of rows.entries()) {
      if (row[column] < TOLERANCE || row[width] / row[column] >= leastRatio) continue;
      leaving = index;
      leastRatio = row[width] / row[column];
    }
    if (gains[column] > -TOLERANCE || leaving < 0) break;
    const pivot = rows[leaving];
    const scale = 1 / pivot[column];
    pivot[column] = 1;
    for (let place = 0; place <= width; place++) pivot[place] *= scale;
    for (const row of [...rows, gains]) {
      const factor = row[column];
      if (row === pivot || factor === 0) continue;
      row[column] = 0;
      for (let place = 0; place <= width; place++) row[place] -= factor * pivot[place];
    }
    [basic[leaving], nonbasic[column]] = [nonbasic[column], basic[leaving]];
  }
  return lengths.map((_, task) => Math.max(Math.round(WHOLE * (rows[basic.indexOf(task)]?.[width] ?? 0)), 0));
}
