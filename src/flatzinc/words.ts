const NONE = -1;

/** Numbers the distinct words of a text, so that meeting one again makes no string. */
export class Words {
  /** By number. */
  readonly spellings: string[] = [];
  private readonly hashes: number[] = [];
  private readonly text: string;
  /** Open addressing: word numbers, in a table that is at most half full and whose size is a power of two. */
  private table: Int32Array = new Int32Array(1024).fill(NONE);

  constructor(text: string) {
    this.text = text;
  }

  /** The number of the word from `start` to `end`. Equal words must come with equal hashes. */
  numberOf(start: number, end: number, hash: number): number {
    const { table, hashes, spellings } = this;
    const mask = table.length - 1;
    let slot = hash & mask;
    for (; table[slot] !== NONE; slot = (slot + 1) & mask) {
      const word = table[slot];
      if (hashes[word] === hash && this.isAt(spellings[word], start, end)) return word;
    }
    table[slot] = hashes.push(hash) - 1;
    spellings.push(this.text.slice(start, end));
    if (2 * hashes.length > table.length) this.grow();
    return hashes.length - 1;
  }

  private isAt(spelling: string, start: number, end: number): boolean {
    if (spelling.length !== end - start) return false;
    for (let index = start; index < end; index++) {
      if (this.text.charCodeAt(index) !== spelling.charCodeAt(index - start)) return false;
    }
    return true;
  }

  private grow(): void {
    const table = new Int32Array(4 * this.table.length).fill(NONE);
    const mask = table.length - 1;
    for (let word = 0; word < this.hashes.length; word++) {
      let slot = this.hashes[word] & mask;
      while (table[slot] !== NONE) slot = (slot + 1) & mask;
      table[slot] = word;
    }
    this.table = table;
  }
}
