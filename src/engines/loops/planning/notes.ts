import type { Reduction } from "../plan.js";

/** Up to this many notes of one kind are all given; of more, the last of these stands for the rest. */
const MOST_ALIKE = 4;
const MOST_LISTED = 4;
const LONGEST_SUBJECT = 24;

/** Items as a sentence lists them: `a, b and c`, or `a, b, c and 9 more`. */
export function listed(items: readonly string[]): string {
  const named =
    items.length > MOST_LISTED ? [...items.slice(0, MOST_LISTED - 1), `${items.length - MOST_LISTED + 1} more`] : items;
  return named.length > 1 ? `${named.slice(0, -1).join(", ")} and ${named.at(-1)}` : named.join("");
}

export interface Note extends Reduction {
  /** The variable or condition that it is about. */
  readonly subject: string;
  /** Notes of one rule are alike if they have the same topic. */
  readonly topic?: string;
}

/** The notes in their order, with a long run of like ones cut short. */
export function condense(notes: readonly Note[]): Reduction[] {
  const kinds = new Map<string, Note[]>();
  const placed = notes.map((note) => {
    const key = `${note.rule} ${note.topic}`;
    const alike = kinds.get(key) ?? [];
    kinds.set(key, alike);
    return { alike, position: alike.push(note) };
  });
  return notes.flatMap(({ rule, text }, index): Reduction[] => {
    const { alike, position } = placed[index];
    if (position < MOST_ALIKE || alike.length === MOST_ALIKE) return [{ rule, text }];
    if (position > MOST_ALIKE) return [];
    const rest = alike.slice(MOST_ALIKE - 1);
    const isBrief = rest.every(({ subject }) => subject.length <= LONGEST_SUBJECT);
    const subjects = isBrief ? listed(rest.map(({ subject }) => subject)) : `${rest.length} more`;
    return [{ rule, text: `likewise for ${subjects}` }];
  });
}
