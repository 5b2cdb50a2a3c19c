const LONGEST_COMPARED = 40;

/** The end of a message that offers the candidate nearest to a misspelt name, or nothing if none is near. */
export function suggestion(
  name: string,
  candidates: Iterable<string>,
  write: (name: string) => string = String,
): string {
  if (name.length > LONGEST_COMPARED) return "";
  const wanted = name.toLowerCase();
  let nearest: string | undefined;
  let least = Math.min(Math.floor((name.length + 1) / 3), 3) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) >= least) continue;
    const distance = editDistance(wanted, candidate.toLowerCase());
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return nearest === undefined ? "" : `; did you mean \`${write(nearest)}\`?`;
}

/** The fewest insertions, deletions, replacements and swaps of neighbours that turn one word into the other. */
function editDistance(from: string, to: string): number {
  const rows = [Array.from({ length: to.length + 1 }, (_, column) => column)];
  for (let row = 1; row <= from.length; row++) {
    const distances = [row];
    for (let column = 1; column <= to.length; column++) {
      const replaced = rows[row - 1][column - 1] + Number(from[row - 1] !== to[column - 1]);
      const isSwap = row > 1 && column > 1 && from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      const swapped = isSwap ? rows[row - 2][column - 2] + 1 : Infinity;
      distances.push(Math.min(replaced, swapped, rows[row - 1][column] + 1, distances[column - 1] + 1));
    }
    rows.push(distances);
  }
  return rows[from.length][to.length];
}
