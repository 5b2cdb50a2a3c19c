import type { VNode } from "preact";

/** Those in which spreadsheets save plain CSV, by where they are used. */
const ENCODINGS: readonly (readonly [label: string, where: string])[] = [
  ["windows-1252", "Western Europe, the Americas"],
  ["windows-1250", "Central Europe"],
  ["windows-1251", "Cyrillic"],
  ["windows-1254", "Turkish"],
  ["gbk", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["shift_jis", "Japanese"],
  ["euc-kr", "Korean"],
  ["utf-16le", "Unicode text"],
];

/** Converts a file to UTF-8 from the encoding that the user names. None is guessed. */
export function Encoding({
  bytes,
  onConvert,
}: {
  readonly bytes: Blob;
  readonly onConvert: (bytes: Blob) => void;
}): VNode {
  async function convert(event: SubmitEvent & { readonly currentTarget: HTMLFormElement }): Promise<void> {
    event.preventDefault();
    const decoder = new TextDecoderStream(String(new FormData(event.currentTarget).get("encoding")));
    onConvert(await new Response(bytes.stream().pipeThrough(decoder).pipeThrough(new TextEncoderStream())).blob());
  }
  return (
    <form class="toolbar small" onSubmit={convert}>
      <label>
        Encoding
        <select class="field" name="encoding">
          {ENCODINGS.map(([label, where]) => (
            <option key={label} value={label}>
              {label}: {where}
            </option>
          ))}
        </select>
      </label>
      <button type="submit" class="button">
        Convert to UTF-8
      </button>
    </form>
  );
}
