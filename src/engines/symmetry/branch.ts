import { domainOf, sizeOf } from "../../model/domain.js";
import type { NodeId } from "../../model/problem.js";
import type { Choice } from "../choices/choices.js";
import type { Case, Relation, Restriction } from "./case.js";
import type { Drawing } from "./drawing.js";

/**
 * A case in the making. What it has assumed is coloured into the graph, so that a permutation which keeps these colours
 * is a symmetry of the case, and may be used to split it again.
 */
export class Branch implements Case {
  readonly colours: number[];
  ranges: readonly Restriction[] = [];
  relations: readonly Relation[] = [];
  times = 1n;
  weight = 1;
  /** The choices whose rivals are ruled out. */
  private readonly made: Set<Choice> = new Set();
  private readonly drawing: Drawing;
  private readonly ruledOut: number;

  constructor(drawing: Drawing, colours: readonly number[] = drawing.graph.colours) {
    this.drawing = drawing;
    this.colours = colours.slice();
    this.ruledOut = drawing.graph.numberOf("ruled out");
  }

  /** A copy that stands for `times` as much, and is about `share` of the search. */
  fork(times: number, share: number): Branch {
    const { ranges, relations } = this;
    const scaled = { ranges, relations, times: this.times * BigInt(times), weight: this.weight * share };
    return Object.assign(new Branch(this.drawing, this.colours), scaled, { made: new Set(this.made) });
  }

  choicesOf(variable: NodeId): Choice[] {
    return this.openAmong(this.drawing.choices.of[variable]);
  }

  openAmong(choices: readonly Choice[]): Choice[] {
    return choices.filter((choice) => this.colours[this.drawing.vertexOf(choice)] !== this.ruledOut);
  }

  sizeOf(variable: NodeId): number {
    const { of, problem } = this.drawing.choices;
    return of[variable].length > 0 ? this.choicesOf(variable).length : sizeOf(problem.variables[variable].domain);
  }

  /** The colours under which variables may trade places, but every value stays what it is. */
  coloursByValue(): number[] {
    const copy = this.fork(1, 1);
    for (const variable of this.drawing.choices.of.keys()) copy.pinValues(variable);
    return copy.colours;
  }

  /** Of choices of which exactly one is made, rules out all but some. If that leaves no solution, `times` is 0. */
  keep(choices: readonly Choice[], kept: readonly Choice[]): this {
    const { drawing, colours } = this;
    const { variableAt, valueAt } = drawing.choices;
    const dropped = choices.filter((choice) => !kept.includes(choice));
    for (const choice of dropped) colours[drawing.vertexOf(choice)] = this.ruledOut;
    const ranges = new Map(this.ranges);
    for (const variable of new Set(dropped.map((choice) => variableAt[choice]))) {
      const domain = domainOf(this.choicesOf(variable).map((choice) => valueAt[choice]));
      if (domain.length > 0) ranges.set(variable, domain);
      else this.times = 0n;
    }
    this.ranges = [...ranges];
    this.propagate();
    return this;
  }

  /** Adds relations that stay the same if the variables of any one of the `sets` trade places. They name no others. */
  relate(relations: readonly Relation[], sets: readonly (readonly NodeId[])[]): this {
    this.relations = [...this.relations, ...relations];
    for (const set of sets) {
      const colour = this.drawing.graph.newColour();
      for (const variable of set) {
        this.colours[variable] = colour;
        this.pinValues(variable);
      }
    }
    return this;
  }

  /** Rules out the rivals of each choice that must be made. They need not be among the ranges, but show what symmetry is left. */
  private propagate(): void {
    const { drawing, colours } = this;
    for (let isChanging = true; isChanging && this.times > 0n; ) {
      isChanging = false;
      for (const { choices } of drawing.decisions) {
        const open = this.openAmong(choices);
        if (open.length === 0 && choices.length > 0) this.times = 0n;
        if (open.length !== 1 || this.made.has(open[0])) continue;
        this.made.add(open[0]);
        for (const rival of drawing.rivalsOf(open[0])) colours[drawing.vertexOf(rival)] = this.ruledOut;
        isChanging = true;
      }
    }
  }

  private pinValues(variable: NodeId): void {
    const { drawing } = this;
    for (const choice of this.choicesOf(variable))
      this.colours[drawing.vertexOf(choice)] = drawing.graph.numberOf(`value ${drawing.choices.valueAt[choice]}`);
  }
}
