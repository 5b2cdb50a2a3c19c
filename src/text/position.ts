/** A place in a text. Both numbers count from 1, and a column is a code point. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const BYTE_ORDER_MARK = 0xfeff;

export function isLineBreak(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN || code === 0x85 || code === 0x2028 || code === 0x2029;
}

/** Turns offsets into positions. It goes on from the previous offset, so ascending offsets cost one pass in all. */
export class Locator {
  private readonly text: string;
  private offset = 0;
  private line = 1;
  private column = 1;

  constructor(text: string) {
    this.text = text;
  }

  locate(offset: number): Position {
    if (offset < this.offset) [this.offset, this.line, this.column] = [0, 1, 1];
    for (; this.offset < offset; this.offset++) {
      const code = this.text.charCodeAt(this.offset);
      if (code === CARRIAGE_RETURN && this.text.charCodeAt(this.offset + 1) === LINE_FEED) continue;
      if (isLineBreak(code)) {
        this.line++;
        this.column = 1;
      } else if (!isSecondHalf(code) && code !== BYTE_ORDER_MARK) this.column++;
    }
    return { line: this.line, column: this.column };
  }
}

/** Whether a code unit ends a surrogate pair. */
export function isSecondHalf(code: number): boolean {
  return code >= 0xdc00 && code <= 0xdfff;
}
