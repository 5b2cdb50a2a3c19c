// The address says which model is open: `?example=NAME`, `?draft=ID`, `?new`, a shared link, or else the latest draft.
import { type Draft, readDraft, readDrafts } from "./drafts.js";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples.js";
import { LinkError, sharedText } from "./link.js";

const TEMPLATE = `// My model
var x, y in 1..9
require x + y == 10
`;

/** A model's text, and where it is from. */
export interface Source {
  readonly origin: "example" | "draft" | "unreadable" | "new" | "link";
  /** The example's name, or the draft's id. */
  readonly name: string;
  readonly text: string;
  /** What the user must be told about opening or saving it. */
  readonly trouble?: string;
}

export function addressOf(query: string): string {
  return `#/model?${query}`;
}

/** The query that opens a source again; a link's own is not kept. */
export function queryOf({ origin, name }: Pick<Source, "origin" | "name">): string {
  if (origin === "new" || origin === "link") return origin;
  return `${origin === "example" ? "example" : "draft"}=${encodeURIComponent(name)}`;
}

/** Opening writes nothing, so no address can harm a draft. */
export async function openSource(hash: string): Promise<Source> {
  const source = await find(new URLSearchParams(hash.replace(/^[^?]*/, "")));
  // The editor knows one kind of line break, and offsets must agree with it.
  return { ...source, text: source.text.replace(/\r\n?/g, "\n") };
}

async function find(query: URLSearchParams): Promise<Source> {
  const [example, id] = [query.get("example"), query.get("draft")];
  if (query.has("new")) return { origin: "new", name: "", text: TEMPLATE };
  if (example !== null) return fromExample(example) ?? usual(`There is no example “${example}”.`);
  if (id !== null) {
    const draft = readDraft(id);
    return draft ? fromDraft(draft) : usual("That draft is not in this browser. To send someone a model, use Share.");
  }
  if (!query.has("v") && !query.has("text")) return usual();
  try {
    return { origin: "link", name: "", text: await sharedText(query) };
  } catch (error) {
    if (error instanceof LinkError) return usual(error.message);
    throw error;
  }
}

function fromExample(name: string): Source | undefined {
  const text = EXAMPLES.get(name);
  return text === undefined ? undefined : { origin: "example", name, text };
}

function fromDraft({ id, text, savedAt }: Draft): Source {
  if (savedAt !== undefined) return { origin: "draft", name: id, text };
  const trouble =
    "This draft is damaged, or was saved by a newer version. Here is what is stored; an edit makes a copy.";
  return { origin: "unreadable", name: id, text, trouble };
}

function usual(trouble?: string): Source {
  const latest = readDrafts().find((draft) => draft.savedAt !== undefined);
  return { ...(latest ? fromDraft(latest) : (fromExample(FIRST_EXAMPLE) as Source)), trouble };
}
