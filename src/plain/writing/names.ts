// Identifiers. What the model declares has the first claim to its own name, and a local name is free again after its block.
import { identifierOf, type Language } from "../../engines/loops/emit/text.js";

const INDICES: readonly string[] = ["i", "j", "k"];

export class Names {
  private readonly declared: Map<string, string> = new Map();
  /** The global identifiers, and those that are kept for what the model declares. */
  private readonly taken: Set<string>;
  private readonly claimed: Set<string> = new Set();
  /** The blocks of each function that is being written, innermost last. One may need another before it is finished. */
  private readonly functions: Map<object, string>[][] = [];

  constructor(
    words: readonly string[],
    reserved: readonly string[],
    private readonly language: Language,
  ) {
    this.taken = new Set(reserved);
    for (const word of words) {
      const identifier = identifierOf(word, language, (other) => this.taken.has(other));
      this.declared.set(word, identifier);
      this.taken.add(identifier);
    }
  }

  global(text: string, isDeclared = false): string {
    const own = isDeclared ? this.declared.get(text) : undefined;
    const blocks = this.functions.flat();
    const isFree = own !== undefined && !this.claimed.has(own) && !isIn(blocks, own);
    const identifier = isFree
      ? own
      : identifierOf(text, this.language, (other) => this.taken.has(other) || isIn(blocks, other));
    this.taken.add(identifier);
    this.claimed.add(identifier);
    return identifier;
  }

  /** Without a text, it is named as an index. */
  local(thing: object, text: string, isDeclared = false): string {
    const blocks = this.blocks;
    const own = isDeclared ? this.declared.get(text) : undefined;
    const isTaken = (other: string): boolean =>
      (other === own ? this.claimed : this.taken).has(other) || isIn(blocks, other);
    const wanted = text || (INDICES.find((index) => !isTaken(index)) ?? INDICES[0]);
    const identifier = own !== undefined && !isTaken(own) ? own : identifierOf(wanted, this.language, isTaken);
    blocks[blocks.length - 1].set(thing, identifier);
    return identifier;
  }

  /** Lets a local name stand for `thing` too, for the rest of the block. */
  alias(thing: object, name: object): string {
    const identifier = this.find(name) as string;
    this.blocks.at(-1)?.set(thing, identifier);
    return identifier;
  }

  find(thing: object): string | undefined {
    return this.blocks.findLast((block) => block.has(thing))?.get(thing);
  }

  inBlock<Result>(write: () => Result): Result {
    this.blocks.push(new Map());
    const result = write();
    this.blocks.pop();
    return result;
  }

  inFunction<Result>(write: () => Result): Result {
    this.functions.push([new Map()]);
    const result = write();
    this.functions.pop();
    return result;
  }

  private get blocks(): Map<object, string>[] {
    return this.functions.at(-1) ?? [];
  }
}

function isIn(blocks: readonly Map<object, string>[], identifier: string): boolean {
  return blocks.some((block) => [...block.values()].includes(identifier));
}
