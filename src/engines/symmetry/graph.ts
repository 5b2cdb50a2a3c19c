// A graph with coloured vertices and labelled edges, and the test that a permutation leaves it as it is.

export type Vertex = number;
/** For each vertex, where it goes. */
export type Permutation = Int32Array;

/** Colours and labels are only ever compared, so any text or number will do for one. */
export type Tag = string | number;

export class Graph {
  readonly colours: number[] = [];
  /** By vertex: a label and then the other end, for each edge. An edge is listed at both of its ends. */
  readonly edges: number[][] = [];
  edgeCount = 0;
  private readonly tags: Map<Tag, number> = new Map();

  get size(): number {
    return this.colours.length;
  }

  /** Equal tags get equal numbers, and no others do. */
  numberOf(tag: Tag): number {
    if (!this.tags.has(tag)) this.tags.set(tag, this.tags.size);
    return this.tags.get(tag) as number;
  }

  /** A colour that nothing has yet. */
  newColour(): number {
    return this.numberOf(`colour ${this.tags.size}`);
  }

  addVertex(colour: Tag): Vertex {
    this.edges.push([]);
    return this.colours.push(this.numberOf(colour)) - 1;
  }

  /** An edge with a direction. Its label is even at one end and odd at the other. */
  point(from: Vertex, to: Vertex, label: Tag = ""): void {
    const number = 2 * this.numberOf(label) + 2;
    this.edges[from].push(number, to);
    this.edges[to].push(number + 1, from);
    this.edgeCount++;
  }

  /** An edge without a direction. Its label is 0. */
  join(one: Vertex, other: Vertex): void {
    this.edges[one].push(0, other);
    this.edges[other].push(0, one);
    this.edgeCount++;
  }

  joinedTo(vertex: Vertex): Vertex[] {
    const edges = this.edges[vertex];
    return edges.filter((_, index) => index % 2 === 1 && edges[index - 1] === 0);
  }

  /** Whether a permutation keeps every edge, and every one of `colours`. No hash takes part in this. */
  isKeptBy(permutation: Permutation, colours: readonly number[]): boolean {
    const balance = new Map<number, number>();
    for (let vertex = 0; vertex < this.size; vertex++) {
      const image = permutation[vertex];
      if (image === vertex) continue;
      const [own, theirs] = [this.edges[vertex], this.edges[image]];
      if (colours[image] !== colours[vertex] || own.length !== theirs.length) return false;
      balance.clear();
      for (let index = 0; index < own.length; index += 2) {
        const key = own[index] * this.size + permutation[own[index + 1]];
        balance.set(key, (balance.get(key) ?? 0) + 1);
      }
      for (let index = 0; index < theirs.length; index += 2) {
        const key = theirs[index] * this.size + theirs[index + 1];
        const left = balance.get(key);
        if (!left) return false;
        balance.set(key, left - 1);
      }
    }
    return true;
  }
}
