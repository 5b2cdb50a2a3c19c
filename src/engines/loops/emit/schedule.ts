import type { Formula, Loop, Plan } from "../plan.js";

/** A "stop" is a check that ends the loop when it fails. */
export type Statement = { readonly kind: "define" | "check" | "stop"; readonly formula: Formula };

/** One loop and what its body does before the next loop. The first block has no loop. */
export interface Block {
  readonly loop?: Loop;
  readonly statements: Statement[];
}

export interface Schedule {
  readonly blocks: readonly Block[];
  /** For each formula that has a name, the block that defines it. All others are written where they are used. */
  readonly homes: ReadonlyMap<Formula, number>;
  /** For each block, the named formulas of other blocks that it reads. */
  readonly imports: readonly ReadonlySet<Formula>[];
}

/** Deeper expressions are cut up, for the sake of compilers and of readers. */
const MOST_DEPTH = 12;

/** A variable is only a promise about its operand's range, and needs no code of its own. */
export function underlying(formula: Formula): Formula {
  let result = formula;
  while (result.operator === "variable") result = result.operands[0];
  return result;
}

/** The operands that a formula's code mentions, some of them more than once. */
function mentions({ operator, operands }: Formula): Formula[] {
  const isRepeated =
    operator === "power" || operator === "remainder" || operator === "modulo" || operator === "lowestBit";
  return (isRepeated ? [...operands, ...operands] : operands).map(underlying);
}

/** The difference of two variables, which reads better written out than under a made-up name. */
function isPlainDifference({ operands, weights = [], name }: Formula): boolean {
  const isDifference = weights.length === 2 && weights[0] * weights[1] === -1;
  return isDifference && name === undefined && operands.every((operand) => operand.operator === "variable");
}

/** Euclid's algorithm is slower than any other check, and an equation with its result guards no later formula. */
function costOf({ operator, operands }: Formula): number {
  return Number(operator === "equal" && operands.some((operand) => operand.operator === "gcd"));
}

/** The largest parts of a formula that are known before a stage. */
function partsBefore(stage: number, formula: Formula): Formula[] {
  return formula.stage < stage ? [formula] : formula.operands.flatMap((operand) => partsBefore(stage, operand));
}

/**
 * Decides which formulas get a name, and where each is computed: in the outermost block that knows it, and there as
 * late as possible. `results` are what the innermost block needs at its end. A tallied loop gets no block.
 */
export function schedule(plan: Plan, results: readonly Formula[], purpose: "tally" | "run" | "read"): Schedule {
  const blocks: Block[] = [{ statements: [] }];
  const checks: Formula[][] = [[...plan.opening]];
  const blockOfStage = [0];
  const stages =
    purpose === "tally"
      ? plan.stages.slice(
          0,
          plan.stages.findLastIndex((stage) => stage.loop),
        )
      : plan.stages;
  for (const { loop, checks: stageChecks } of stages) {
    if (loop) blocks.push({ loop, statements: [] });
    if (loop) checks.push([]);
    for (const check of stageChecks) checks[checks.length - 1].push(check);
    blockOfStage.push(blocks.length - 1);
  }
  const last = blocks.length - 1;
  const headerOf = ({ loop }: Block): Formula[] =>
    loop
      ? [loop.first, ...(loop.last ? [loop.last, loop.last] : []), ...partsBefore(loop.cursor.stage, loop.next)]
      : [];

  const uses = new Map<Formula, number>();
  const named = new Set<Formula>();
  const reached: Formula[] = [];
  const use = (formula: Formula, block: number): void => {
    if (formula.operator === "constant") return;
    if (!uses.has(formula)) reached.push(formula);
    uses.set(formula, (uses.get(formula) ?? 0) + 1);
    if (purpose === "read" && isPlainDifference(formula)) return;
    if (uses.get(formula) !== 1 || blockOfStage[formula.stage] < block || formula.name !== undefined)
      named.add(formula);
  };
  for (const [index, block] of blocks.entries()) {
    for (const formula of headerOf(block)) use(underlying(formula), index - 1);
    for (const check of checks[index]) use(underlying(check), index);
  }
  for (const result of results) use(underlying(result), last);
  for (const formula of reached) for (const operand of mentions(formula)) use(operand, blockOfStage[formula.stage]);
  const depths = new Map<Formula, number>();
  // The engine starts afresh after each solution, but a program goes on, so it must read the target each time.
  const moving = new Set<Formula>();
  for (const formula of reached.sort((left, right) => left.id - right.id)) {
    const depth = mentions(formula).reduce((most, operand) => Math.max(most, (depths.get(operand) ?? 0) + 1), 0);
    if (depth > MOST_DEPTH) named.add(formula);
    if (purpose === "read" && (formula.operator === "target" || mentions(formula).some((part) => moving.has(part)))) {
      moving.add(formula);
      named.delete(formula);
    }
    if (!named.has(formula)) depths.set(formula, depth);
  }

  const homes = new Map<Formula, number>();
  const imports = blocks.map(() => new Set<Formula>());
  /** Defines, in `block`, the named formulas that `roots` need and that have no place yet. */
  const prepare = (roots: readonly Formula[], block: number): void => {
    const needed = new Set(roots.map(underlying));
    for (const formula of needed) {
      const home = homes.get(formula);
      if (home === undefined) for (const operand of mentions(formula)) needed.add(operand);
      else if (home !== block) imports[block].add(formula);
    }
    for (const formula of [...needed].sort((left, right) => left.id - right.id)) {
      if (!named.has(formula) || homes.has(formula)) continue;
      homes.set(formula, block);
      blocks[block].statements.push({ kind: "define", formula });
    }
  };
  const namedByBlock: Formula[][] = blocks.map(() => []);
  for (const formula of named) namedByBlock[blockOfStage[formula.stage]].push(formula);
  for (const [index, block] of blocks.entries()) {
    prepare(headerOf(block), index);
    if (block.loop) homes.set(block.loop.cursor, index);
    for (const formula of checks[index].toSorted((left, right) => costOf(left) - costOf(right))) {
      prepare([formula], index);
      block.statements.push({ kind: block.loop?.stops?.includes(formula) ? "stop" : "check", formula });
    }
    prepare(index === last ? [...namedByBlock[index], ...results] : namedByBlock[index], index);
  }
  return { blocks, homes, imports };
}
