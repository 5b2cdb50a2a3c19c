// What a text declares, found word by word so that it works on one that is half written.

const TOKEN =
  /\/\*[\s\S]*?(?:\*\/|$)|(?:#|\/\/).*|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'|[“„「][^“”」\n]*[“”」]|‘[^’\n]*’|[\p{ID_Start}_]\p{ID_Continue}*|[^\s\d]|\n/gu;

interface Token {
  readonly text: string;
  readonly line: number;
}

/** All but comments, spaces and digits. */
function* tokensOf(source: string): Iterable<Token> {
  let line = 1;
  for (const [text] of source.matchAll(TOKEN)) {
    if (/^(?:\n|\/\*)/.test(text)) line += text.split("\n").length - 1;
    else if (!/^(?:#|\/\/)/.test(text)) yield { text, line };
  }
}

/** Each token that comes straight after one of `keywords`, with the keyword's line. */
function after(keywords: readonly string[], source: string): Token[] {
  const found: Token[] = [];
  let previous: Token | undefined;
  for (const token of tokensOf(source)) {
    if (previous && keywords.includes(previous.text)) found.push({ text: token.text, line: previous.line });
    previous = token;
  }
  return found;
}

function isWord(text: string): boolean {
  return /^[\p{ID_Start}_]/u.test(text);
}

/** The lines of the requirements and preferences that have each name. */
export function namedConditionsIn(source: string): Map<string, number[]> {
  const lines = new Map<string, number[]>();
  for (const { text, line } of after(["require", "prefer"], source)) {
    if (!/^["'“„「‘]/.test(text)) continue;
    const name = text.slice(1, -1).replace(/\\(.)/g, (both, next) => (next === text[0] || next === "\\" ? next : both));
    if (!lines.get(name)?.push(line)) lines.set(name, [line]);
  }
  return lines;
}

export function paramsIn(source: string): string[] {
  return [...new Set(after(["param"], source).map(({ text }) => text))].filter(isWord);
}

/** The names and other words of the language proper, as against those in comments and quotes. */
export function wordsIn(source: string): Set<string> {
  return new Set(Array.from(tokensOf(source), ({ text }) => text).filter(isWord));
}
