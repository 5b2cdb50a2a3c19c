import type { LocalForm } from "../local.js";

export const local: LocalForm<"table"> = {
  /** The number of items in which the nearest row differs. */
  measure: ({ array, rows }, { values }) => ({
    work: 2 * rows.length,
    violation() {
      let fewest = array.length + 1;
      for (let index = 0; index < rows.length && fewest > 0; index++) {
        const row = rows[index];
        let differing = 0;
        for (let column = 0; column < row.length && differing < fewest; column++)
          if (row[column] !== values[array[column]]) differing++;
        fewest = differing;
      }
      return fewest;
    },
  }),
};
