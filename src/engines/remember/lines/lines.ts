// A problem as lines, such as the rows and columns of a matrix with given sums: each choice uses up some of the room in a
// few of them. Two lines that the variables to come cannot tell apart may trade their rooms, and as much is left to count.
import { interval, isSingleton } from "../../../model/domain.js";
import type { Node, NodeId } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { differenceOf, type Linear } from "../../../presolve/normal-form/linear.js";
import type { Presolved } from "../../../presolve/presolve.js";
import { type Choice, Choices } from "../../choices/choices.js";
import { WORK_PER_STEP } from "../../staged.js";
import { decline } from "../planning/conditions.js";

const MOST_LINES = 256;
const MOST_ROOM = 2 ** 15;
const WORK_PER_MOVE = 15;

/** The costs of the choices made must add up to at most `room`, and leave at most `slack` of it. */
export interface Line {
  readonly room: number;
  readonly slack: number;
}

/** What one value of a variable takes from each line that it is in. */
export type Move = readonly (readonly [line: number, cost: number])[];

/** Equal for equal moves, in whatever order they list their lines. */
function textOf(move: Move): string {
  return `(${move.map(([line, cost]) => `${line}:${cost}`).sort()})`;
}

export class Lines {
  readonly lines: Line[] = [];
  /** By stage: a move for each value of its variable. */
  readonly stages: Move[][] = [];
  /** That of comparing lines. */
  work = 0;
  private paidWork = 0;
  private readonly choices: Choices;
  /** By choice; undefined if it is ruled out. */
  private readonly moves: ([line: number, cost: number][] | undefined)[];
  /** By line: the stages that take from it, ascending. */
  private readonly stagesOf: number[][] = [];
  /** By stage: the text of each move, and of them all in order. */
  private readonly texts: { readonly parts: readonly string[]; readonly whole: string }[] = [];

  private constructor(choices: Choices) {
    this.choices = choices;
    this.moves = choices.valueAt.map(() => []);
  }

  /** Declines unless every variable is shown and narrow, and every condition is a line or several. */
  static *of(presolved: Presolved): Steps<Lines> {
    const { variables, nodes, constraints, shown } = presolved.problem;
    const isShown = new Set(shown);
    const choices = new Choices(presolved.problem);
    if (variables.some(({ domain }, id) => !isSingleton(domain) && !(isShown.has(id) && choices.of[id].length > 0)))
      decline("a variable is wide or hidden");
    const lines = new Lines(choices);
    for (const { node: id } of constraints) {
      if (choices.isUnary(id)) lines.readUnary(id);
      else if (nodes[id].kind === "allDifferent") lines.readDifferent(nodes[id].operands);
      else lines.readSum(nodes[id], presolved);
      yield* choices.pay(0);
    }
    for (const own of choices.of.filter(({ length }) => length > 0)) {
      const moves = own.map((choice) => lines.moves[choice]).filter((move) => move !== undefined);
      for (const line of new Set(moves.flat().map(([line]) => line))) lines.stagesOf[line].push(lines.stages.length);
      const parts = moves.map(textOf);
      lines.stages.push(moves);
      lines.texts.push({ parts, whole: parts.toSorted().join() });
      yield* choices.pay(WORK_PER_MOVE * moves.flat().length);
    }
    return lines;
  }

  /** The lines that are begun before a stage and not yet ended, in classes whose rooms can be put in any order. */
  *classesAt(stage: number): Steps<number[][]> {
    const classes: number[][] = [];
    for (const [line, stages] of this.stagesOf.entries()) {
      if (!(stages[0] < stage && stage <= stages[stages.length - 1])) continue;
      if (!classes.find(([first]) => this.canTrade(first, line, stage))?.push(line)) classes.push([line]);
      for (; this.paidWork + WORK_PER_STEP <= this.work; this.paidWork += WORK_PER_STEP) yield;
    }
    return classes.filter(({ length }) => length > 1);
  }

  /** Whether exchanging two lines only reorders the variables from a stage on, and their values. */
  private canTrade(one: number, other: number, from: number): boolean {
    const [ones, others] = [one, other].map((line) => this.stagesOf[line].filter((stage) => stage >= from));
    this.work += this.stagesOf[one].length + this.stagesOf[other].length;
    if (this.lines[one].slack !== this.lines[other].slack || ones.length !== others.length) return false;
    const exchanged = (line: number): number => (line === one ? other : line === other ? one : line);
    const wanted = others.map((stage) => this.texts[stage].whole);
    return ones.every((stage) => {
      const moves = this.stages[stage];
      const parts = moves.map((move, index) =>
        move.some(([line]) => line === one || line === other)
          ? textOf(move.map(([line, cost]) => [exchanged(line), cost]))
          : this.texts[stage].parts[index],
      );
      this.work += WORK_PER_MOVE * (moves.length + WORK_PER_MOVE);
      const position = wanted.indexOf(parts.sort().join());
      return position >= 0 && wanted.splice(position, 1).length > 0;
    });
  }

  private readUnary(id: NodeId): void {
    const under = this.choices.under(id);
    if (under.length === 0) decline("a condition on no variable is left");
    for (const [position, holds] of this.choices.tableOf(id).entries())
      if (holds === 0) this.moves[under[position]] = undefined;
  }

  /** A line for each value, with room for one item. */
  private readDifferent(items: readonly NodeId[]): void {
    const { choices } = this;
    const takers = new Map<number, { room: number; costs: Map<Choice, number> }>();
    for (const item of items) {
      if (!choices.isUnary(item)) decline("an item depends on several variables");
      for (const [position, value] of choices.tableOf(item).entries()) {
        const line = takers.get(value) ?? { room: 1, costs: new Map() };
        const choice = choices.under(item).at(position);
        takers.set(value, line);
        if (choice === undefined) line.room--;
        else line.costs.set(choice, (line.costs.get(choice) ?? 0) + 1);
      }
    }
    for (const { room, costs } of takers.values()) this.add(room, takers.size > items.length ? Infinity : 0, costs);
  }

  private readSum(node: Node, { problem, ranges }: Presolved): void {
    const { kind, operands } = node;
    const subject = problem.nodes[operands[0]];
    let linear: Linear | undefined;
    if (kind === "equal" || kind === "lessEqual") linear = differenceOf(node, problem.nodes, ranges);
    if (kind === "or") linear = { operands, weights: operands.map(() => -1), offset: 1 };
    const isBand = node.kind === "member" && node.set.length === 2 && subject.kind === "sum";
    if (isBand) linear = subject;
    const sum = linear?.operands.every((id) => this.choices.isUnary(id)) ? this.choices.costsOf(linear) : undefined;
    if (!sum) decline("a condition is no sum of terms on single variables");
    const [least, greatest] = isBand ? node.set : interval(kind === "equal" ? 0 : -Infinity, 0);
    this.add(greatest - sum.offset, greatest - least, sum.costs);
  }

  private add(room: number, slack: number, costs: Iterable<readonly [choice: Choice, cost: number]>): void {
    const line = this.lines.push({ room, slack }) - 1;
    if (line >= MOST_LINES || room >= MOST_ROOM) decline("its lines are too many or too long");
    this.stagesOf.push([]);
    for (const [choice, cost] of costs) this.moves[choice]?.push([line, cost]);
  }
}
