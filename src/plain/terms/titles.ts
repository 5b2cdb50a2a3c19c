// Names for what a program needs beside the model's own.

/** Two words as one name. */
export function joined(first: string, second: string): string {
  return /^[a-z]/.test(second) ? `${first}${second[0].toUpperCase()}${second.slice(1)}` : `${first}_${second}`;
}

/** A requirement's label and a word as one name, if the label is a word or two. */
export function titleFrom(label: string | undefined, word: string): string | undefined {
  return label && /^\p{L}{2,12}( \p{L}{1,12})?$/u.test(label) ? [...label.split(" "), word].reduce(joined) : undefined;
}
