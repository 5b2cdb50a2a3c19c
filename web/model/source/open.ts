// The address says which model is open: `?example=NAME`, `?draft=ID`, `?new`, a shared link, or else the latest draft.
import { MODEL_PATH } from "../../common/address.js";
import { type Input, NO_DATA } from "../input.js";
import { type Draft, titleFor } from "./draft-format.js";
import { openDraft, readDraft, readDrafts } from "./drafts.js";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples.js";
import { LinkError, sharedInput } from "./link.js";

const TEMPLATE = `// My model
var x, y in 1..9
require x + y == 10
`;

/** A model's text and data, and where they are from. */
export interface Source {
  readonly origin: "example" | "draft" | "unreadable" | "new" | "link";
  /** The example's name, or the draft's id. */
  readonly name: string;
  readonly input: Input;
  /** What the user must be told about opening it. */
  readonly trouble?: string;
}

export function addressOf(query: string): string {
  return `${MODEL_PATH}?${query}`;
}

/** The address that opens an example or a draft. */
export function addressFor(origin: "example" | "draft", name: string): string {
  return addressOf(`${origin}=${encodeURIComponent(name)}`);
}

export function exampleTitle(name: string): string {
  return name.replaceAll("-", " ");
}

/** What a draft that begins from `source` is called. */
export function draftTitle({ origin, name, input }: Source): string {
  if (origin === "example") return `My ${exampleTitle(name)}`;
  return (origin === "draft" && readDraft(name)?.title) || titleFor(input.text);
}

/** Opening writes nothing, so no address can harm a draft. */
export async function openSource(hash: string): Promise<Source> {
  const source = await find(new URLSearchParams(hash.replace(/^[^?]*/, "")));
  // The editor knows one kind of line break, and offsets must agree with it.
  return { ...source, input: { ...source.input, text: source.input.text.replace(/\r\n?/g, "\n") } };
}

async function find(query: URLSearchParams): Promise<Source> {
  const [example, id] = [query.get("example"), query.get("draft")];
  if (query.has("new")) return { origin: "new", name: "", input: { text: TEMPLATE, data: NO_DATA } };
  if (example !== null) return fromExample(example) ?? usual(`There is no example “${example}”.`);
  if (id !== null) {
    const draft = readDraft(id);
    return draft ? fromDraft(draft) : usual("That draft is not in this browser. To send someone a model, use Share.");
  }
  if (!["v", "text", "work"].some((key) => query.has(key))) return usual();
  try {
    const { absent, ...input } = await sharedInput(query);
    const trouble = `This link could not carry its data. Ask for ${absent.join(", ")}, and use “Add data”.`;
    return { origin: "link", name: "", input, trouble: absent.length > 0 ? trouble : undefined };
  } catch (error) {
    if (error instanceof LinkError) return usual(error.message);
    throw error;
  }
}

function fromExample(name: string): Source | undefined {
  const input = EXAMPLES.get(name);
  return input && { origin: "example", name, input };
}

async function fromDraft(draft: Draft): Promise<Source> {
  const { id: name, text, savedAt, revision, files } = draft;
  if (savedAt === undefined) {
    const trouble =
      "This draft is damaged, or was saved by a newer version. Here is what is stored; an edit makes a copy.";
    return { origin: "unreadable", name, input: { text, data: NO_DATA }, trouble };
  }
  const data = await openDraft(draft);
  const remedy = data.files.length > 0 ? "What is here is from before the last change." : "Add it again.";
  const trouble = `This browser did not keep the data of this draft (${files.join(", ")}). ${remedy}`;
  const isWhole = files.length === 0 || data.revision === revision;
  return { origin: "draft", name, input: { text, data }, trouble: isWhole ? undefined : trouble };
}

async function usual(trouble?: string): Promise<Source> {
  const latest = readDrafts().find((draft) => draft.savedAt !== undefined);
  const source = latest ? await fromDraft(latest) : (fromExample(FIRST_EXAMPLE) as Source);
  return { ...source, trouble: [trouble, source.trouble].filter(Boolean).join(" ") || undefined };
}
