// An address is `#/PAGE` or `#/PAGE?…`. What follows the question mark is the page's own business.

export const MODEL_PATH = "#/model";

/** The page that `hash` names; the model's, if it names none. */
export function pathOf(hash: string): string {
  const path = hash.split("?", 1)[0].replace(/\/$/, "");
  return path === "" || path === "#" ? MODEL_PATH : path;
}
