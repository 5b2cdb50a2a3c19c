// Mask, for an `allDifferent` of differences, as on a Golomb ruler. A variable's differences from those before it are
// one pattern of bits, moved by its value; and the values that would repeat a difference are bits too, which its loop skips.
import type { NodeId } from "../../../model/problem.js";
import { areDisjoint, BITS_PER_WORD, combine, inverted, movedDown, reversed, singleBit, word } from "../bits.js";
import { type Addend, isConstant, WORD } from "../formulas.js";
import type { Formula } from "../plan.js";
import type { Workspace } from "../planning/workspace.js";

/** Fewer items than this are quicker one by one. */
const LEAST_MOVED = 3;
const LEAST_GAPS = 2;
const LAST_VALUE = 30;
const MOST_WORDS = 8;
const LARGEST_VALUE = 2 ** 28;

/** An item as `sign * variable + offset - sign * base`, where the base is known earlier. The part after the variable is its rest. */
interface Difference {
  readonly sign: number;
  readonly base: NodeId | undefined;
  readonly offset: number;
}

/** Bit `i` of the two words is set if `origin + i` is known to clash. */
export interface Blocked {
  readonly origin: Formula;
  readonly words: readonly Formula[];
}

/** An item as `to - from + offset`, where `to` is never the less. */
interface Gap {
  readonly from: NodeId;
  readonly to: NodeId;
  readonly offset: number;
}

export class Differences {
  private readonly workspace: Workspace;
  /** The value of the group's first bit. */
  private readonly least: number;
  private readonly forms: Map<NodeId, Difference> = new Map();
  /** By sign: the least and the greatest rest. They are the same at every stage, so that each pattern extends the last. */
  private readonly spans: Map<number, readonly [number, number]> = new Map();
  private readonly gaps: Gap[] = [];
  private readonly checked: Set<Formula> = new Set();
  private latest: (Blocked & { readonly rests: readonly Formula[] }) | undefined;

  constructor(items: readonly NodeId[], least: number, workspace: Workspace) {
    const { nodes, min, max } = workspace.facts.table;
    this.workspace = workspace;
    this.least = least;
    for (const item of items) {
      const node = nodes[item];
      const { operands, weights, offset } = node.kind === "sum" ? node : { operands: [item], weights: [1], offset: 0 };
      const at = operands.indexOf(workspace.order[workspace.stageOf(item) - 1]);
      const [sign, base] = [weights[at], operands.length === 2 ? operands[1 - at] : undefined];
      const isSmall = [item, ...operands].every((id) => Math.max(-min[id], max[id]) < LARGEST_VALUE);
      if (Math.abs(sign) !== 1 || operands.length > 2 || !isSmall) continue;
      if (base !== undefined && (weights[1 - at] !== -sign || workspace.stageOf(base) === workspace.stageOf(item)))
        continue;
      this.forms.set(item, { sign, base, offset });
      if (base !== undefined && offset <= least) {
        const [from, to] = sign > 0 ? [base, operands[at]] : [operands[at], base];
        this.gaps.push({ from, to, offset });
      }
      const ends = base === undefined ? [offset] : [offset - sign * min[base], offset - sign * max[base]];
      ends.push(...(this.spans.get(sign) ?? []));
      this.spans.set(sign, [Math.min(...ends), Math.max(...ends)]);
    }
  }

  /** Those of a stage's items that can be taken together, with their bits in so many words. They are made to differ. */
  family(
    items: readonly NodeId[],
    sign: number,
    wordCount: number,
  ): { members: NodeId[]; bits: Formula[] } | undefined {
    const { workspace } = this;
    const { formulas } = workspace;
    const members = items.filter((item) => this.forms.get(item)?.sign === sign);
    const [low, high] = this.spans.get(sign) ?? [0, 0];
    const length = Math.floor((high - low) / BITS_PER_WORD) + 1;
    if (members.length < LEAST_MOVED || length > MOST_WORDS) return undefined;
    let pattern = Array<Formula>(length).fill(word(formulas, 0));
    for (const rest of this.restsOf(members, sign)) {
      const bits = singleBit(formulas, formulas.plus(rest, -low), length);
      const isNew = areDisjoint(formulas, pattern, bits);
      if (!this.checked.has(isNew)) workspace.check(isNew.stage, isNew);
      this.checked.add(isNew);
      pattern = pattern.map((earlier, index) => combine(formulas, "bitOr", [earlier, bits[index]]));
    }
    const variable = workspace.formulaOf(workspace.order[workspace.stageOf(members[0]) - 1]);
    const distance = formulas.sum([[-sign, variable]], this.least - low);
    return { members, bits: movedDown(formulas, pattern, distance, wordCount) };
  }

  /**
   * The values of a stage's variable that would repeat what is `taken`. Those by its latest base are `taken` itself. Those
   * by the earlier bases were found for the stage before, and are handed on. A clash that is missed is still tested.
   */
  blocked(items: readonly NodeId[], taken: readonly Formula[]): Blocked | undefined {
    const { latest } = this;
    const { formulas } = this.workspace;
    const rests = this.restsOf(items, 1);
    const last = rests.at(-1);
    if (!last || isConstant(last)) return undefined;
    const origin = formulas.plus(formulas.negated(last), this.least);
    let words = [taken[0], taken[1] ?? word(formulas, 0)];
    if (latest?.rests.every((rest) => rests.includes(rest))) {
      const advance = formulas.sum([
        [1, origin],
        [-1, latest.origin],
      ]);
      const handed = movedDown(formulas, latest.words, advance, words.length);
      words = words.map((bits, index) => combine(formulas, "bitOr", [bits, handed[index]]));
    }
    this.latest = { origin, words, rests };
    // A difference that is taken from a base falls as the variable rises, so its bits come in reverse.
    const falling = this.restsOf(items, -1).map((rest) => {
      const lowest = formulas.sum(
        [
          [1, rest],
          [-1, origin],
        ],
        1 - BITS_PER_WORD - this.least,
      );
      return movedDown(formulas, taken, lowest, 1)[0];
    });
    const first = combine(formulas, "bitOr", [words[0], reversed(formulas, combine(formulas, "bitOr", falling))]);
    first.name ??= "blocked";
    return { origin, words: [first, words[1]] };
  }

  /**
   * An upper bound on a stage's variable. The gaps along a path from it to another add up to the distance between
   * the two, and are all still to come, so they are at least the least values that are not `taken`.
   */
  ceiling(variable: NodeId, taken: Formula, greatestOf: (id: NodeId) => Formula): Formula | undefined {
    const { workspace } = this;
    const { formulas } = workspace;
    const { min } = workspace.facts.table;
    const isKnown = (id: NodeId): boolean => workspace.stageOf(id) < workspace.stageOf(variable);
    const path = [variable];
    const terms: Addend[] = [];
    let free = inverted(formulas, taken);
    let offset = 0;
    let end = variable;
    while (!isKnown(end)) {
      const onward = this.gaps.filter(({ from, to }) => from === end && !path.includes(to));
      const gap = onward.sort((left, right) => min[left.to] - min[right.to]).at(0);
      if (!gap) break;
      // The last value of the word stands for all beyond it.
      free = combine(formulas, "bitOr", [free, word(formulas, 1 << LAST_VALUE)]);
      const bit = formulas.make("lowestBit", "bits", [free], WORD);
      const least = formulas.make("bitIndex", "number", [bit], [0, LAST_VALUE]);
      terms.push([-1, isConstant(taken) ? formulas.constant(terms.length) : least]);
      free = combine(formulas, "bitAnd", [free, inverted(formulas, bit)]);
      offset += gap.offset - this.least;
      end = gap.to;
      path.push(end);
    }
    if (terms.length < LEAST_GAPS) return undefined;
    return formulas.sum([...terms, [1, isKnown(end) ? workspace.formulaOf(end) : greatestOf(end)]], offset);
  }

  /** Of the items with a sign, earliest first. */
  private restsOf(items: readonly NodeId[], sign: number): Formula[] {
    const { workspace } = this;
    const rests = items.flatMap((item) => {
      const form = this.forms.get(item);
      if (form?.sign !== sign) return [];
      const { base, offset } = form;
      const terms: Addend[] = base === undefined ? [] : [[-sign, workspace.formulaOf(base)]];
      return workspace.formulas.sum(terms, offset);
    });
    return rests.sort((left, right) => left.stage - right.stage);
  }
}
