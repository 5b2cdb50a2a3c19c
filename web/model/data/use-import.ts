import { useRef, useState } from "preact/hooks";
import { useWindowEvent } from "../../common/use-window-event.js";
import type { Attachment, Data } from "../input.js";
import { MOST_BYTES, sizeText } from "./files.js";

interface Receiver {
  readonly data: Data;
  readonly onFiles: (files: readonly Attachment[]) => void;
  /** For a `.riddle` file. */
  readonly onModel: (text: string) => void;
}

export interface Import {
  take(files: readonly File[]): Promise<void>;
  /** What is being read, or why it could not be. */
  readonly news: string | undefined;
}

/** Takes in the files that the user chooses, or drops anywhere on the page. */
export function useImport(receiver: Receiver): Import {
  const [news, setNews] = useState<string>();
  const latest = useRef(receiver);
  latest.current = receiver;

  async function take(files: readonly File[]): Promise<void> {
    const taken: Attachment[] = [];
    const refusals: string[] = [];
    for (const file of files) {
      const { name, size } = file;
      if (size > MOST_BYTES) {
        refusals.push(`${name} is too large: it has ${sizeText(size)}, and the limit is 256 MB.`);
        continue;
      }
      if (latest.current.data.files.some((each) => each.name === name) && !confirm(`Replace ${name}?`)) continue;
      setNews(`Reading ${name}…`);
      // The bytes are copied, since a `File` cannot be read once it has changed on the disk.
      const bytes = await new Response(file.stream()).blob().catch(() => undefined);
      if (!bytes) refusals.push(`${name} could not be read.`);
      else if (name.endsWith(".riddle")) latest.current.onModel(await bytes.text());
      else taken.push({ name, bytes });
    }
    if (taken.length > 0) latest.current.onFiles(taken);
    setNews(refusals.join(" ") || undefined);
  }

  // Left to itself, the browser would leave the page to show the file.
  useWindowEvent("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  useWindowEvent("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
  return { take, news };
}
