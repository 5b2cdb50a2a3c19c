import { highest, lowest, sizeOf, valuesOf } from "../../../model/domain.js";
import type { NodeId } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { BITS_PER_WORD, bitsFrom, combine, inverted, placed } from "../bits.js";
import { isConstant } from "../formulas.js";
import type { Formula, Loop, Stage } from "../plan.js";
import { BestFirst } from "../reductions/best-first.js";
import { chained } from "../reductions/chain.js";
import { DistinctGroup } from "../reductions/distinct.js";
import { Divisors } from "../reductions/divisors.js";
import { eliminate } from "../reductions/eliminate.js";
import { invertCondition, invertEquation } from "../reductions/invert.js";
import { Narrowing } from "../reductions/narrow.js";
import { keepToRoot, solveEquation } from "../reductions/polynomial.js";
import { type Walk, walkRoots } from "../reductions/squares.js";
import { noteStride, strideOf } from "../reductions/stride.js";
import { Supports } from "../reductions/supports.js";
import { Trie } from "../reductions/trie.js";
import { refuseIfLarge } from "./facts.js";
import {
  falling,
  members,
  overBits,
  overCandidates,
  primes,
  type Source,
  type Span,
  stepping,
  unblocked,
} from "./loop-shapes.js";
import { listed } from "./notes.js";
import type { Row } from "./rows.js";
import { isMember } from "./translate.js";
import { type Demands, triangulate } from "./triangulate.js";
import { TARGET, type Workspace } from "./workspace.js";

const FORMULAS_PER_PAUSE = 500;
const TERMS_PER_PAUSE = 100;

/**
 * Plans the stages for one order of variables. Each reduction takes from a stage what it can enforce by itself, and
 * whatever is left at the end is tested.
 */
export class StagePlanner {
  private readonly workspace: Workspace;
  private readonly demands: Demands[];
  private readonly conditions: NodeId[][];
  private readonly narrowing: Narrowing;
  private readonly bestFirst: BestFirst;
  private readonly divisors: Divisors;
  private readonly supports: Supports;
  private readonly groups: DistinctGroup[];
  private readonly tries: Trie[];
  private readonly confined: Set<NodeId> = new Set();
  private readonly cost: Row | undefined;
  /** Without early tests: the checks that wait for the last stage. */
  private readonly deferred: Formula[] = [];
  /** For each thing tested, in words, the stages at which it is. Only kept for an explanation. */
  private readonly testedAt: Map<string, number[]> = new Map();

  /** `cost`, if given, is the cost less that of the target, which must be at most 0. */
  constructor(workspace: Workspace, cost: Row | undefined) {
    const { facts, order } = workspace;
    this.workspace = workspace;
    this.cost = cost;
    this.demands = triangulate(
      facts.congruences.map(({ form }) => form),
      workspace,
      facts,
    );
    this.conditions = workspace.byStage(facts.conditions, (id) => workspace.stageOf(id));
    this.supports = new Supports(workspace);
    this.groups = facts.groups.map((id) => new DistinctGroup(id, workspace));
    this.tries = facts.tables.map((node) => new Trie(node, workspace));
    this.narrowing = new Narrowing(workspace, this.demands);
    this.bestFirst = new BestFirst(workspace, cost && this.narrowing.substitute(cost));
    this.divisors = new Divisors(workspace);
    // A variable that is not confined is tested against its range at once.
    if (!facts.allows("narrow") || !facts.allows("test early")) return;
    for (const [index, variable] of order.entries()) {
      if (this.demands[index + 1].pivot && this.narrowing.confine(variable)) this.confined.add(variable);
    }
  }

  *plan(): Steps<Stage[]> {
    const { workspace } = this;
    const stages: Stage[] = [];
    yield* this.requireRows();
    this.addChecks(0);
    let pauses = 0;
    for (const [index, variable] of workspace.order.entries()) {
      // A pause stands for a fixed amount of work, so a stage that took long is followed by several.
      for (; pauses * FORMULAS_PER_PAUSE < workspace.formulas.requests; pauses++) yield;
      const stage = index + 1;
      const source = this.compute(stage, variable) ?? this.guess(stage, variable);
      workspace.define(variable, source.value);
      const loop = this.bestFirst.withStops(variable, source);
      this.addChecks(stage);
      stages.push({ variable, loop, checks: workspace.checks[stage] });
      refuseIfLarge(workspace.formulas.count);
    }
    for (const check of this.deferred) workspace.check(stages.length, check);
    this.noteEarlyTests(stages.findLastIndex((stage) => stage.loop) + 1);
    return stages;
  }

  private *requireRows(): Steps<void> {
    const { workspace, narrowing, cost } = this;
    const inequalities = workspace.facts.inequalities.map(({ form }) => form);
    const equations = workspace.facts.congruences.map(({ form }) => form).filter((form) => form.modulus === 0n);
    const mayNarrow = workspace.facts.allows("narrow");
    const required = inequalities.concat(
      mayNarrow ? chained(inequalities.concat(cost ?? []), workspace) : [],
      cost ?? [],
    );
    let terms = 0;
    for (const [index, row] of [...required, ...equations].entries()) {
      if (index < required.length) narrowing.require(row);
      else if (mayNarrow) narrowing.anticipate(row);
      if (row !== cost && mayNarrow) this.bestFirst.watch(row, index >= required.length);
      for (terms += row.terms.size; terms > TERMS_PER_PAUSE; terms -= TERMS_PER_PAUSE) yield;
    }
  }

  /** The variable's value, or a few candidates, from the variables before it. */
  private compute(stage: number, variable: NodeId): Source | undefined {
    const { workspace } = this;
    const { formulas, facts } = workspace;
    const { pivot, tests } = this.demands[stage];
    const domain = workspace.domainOf(variable);
    if (pivot) {
      const value = eliminate(variable, pivot, workspace);
      if (domain.length > 2 || !this.confined.has(variable)) workspace.check(stage, isMember(value, domain, formulas));
      return { value };
    }
    if (!facts.allows("invert")) return undefined;
    const ways = [
      ...tests
        .filter((row) => row.modulus === 0n && (facts.allows("eliminate") || !row.terms.has(variable)))
        .map((row) => ({
          find: invertEquation(row, variable, facts) ?? ((): Formula[] => solveEquation(row, variable, workspace)),
          name: () => workspace.wording.equation(row),
        })),
      ...this.conditions[stage].map((id) => ({
        find: invertCondition(id, variable, facts),
        name: () => workspace.wording.node(id),
      })),
    ];
    const [best] = ways
      .map(({ find, name }) => ({ candidates: [...new Set(find?.(workspace))], name }))
      .filter(({ candidates }) => candidates.length > 0 && candidates.every((candidate) => candidate.isExact))
      .sort((left, right) => left.candidates.length - right.candidates.length);
    if (!best || (best.candidates.length > 1 && sizeOf(domain) < 4 * best.candidates.length)) return undefined;
    const { candidates, name } = best;
    workspace.note("invert", variable, (subject) => {
      const gift = candidates.length === 1 ? "one candidate" : `${candidates.length} candidates`;
      return `${name()} leaves ${gift} for ${subject}, so its range needs no loop`;
    });
    const source =
      candidates.length === 1
        ? { value: candidates[0], isNew: undefined }
        : overCandidates(formulas, stage, candidates);
    workspace.check(stage, isMember(source.value, domain, formulas));
    if (source.isNew) workspace.check(stage, source.isNew);
    return source;
  }

  /** A loop over the values that the variable may still have. */
  private guess(stage: number, variable: NodeId): Source {
    const { workspace } = this;
    const { formulas } = workspace;
    const domain = workspace.domainOf(variable);
    const { lower, upper } = this.narrowing.takeBounds(stage, variable);
    for (const row of this.demands[stage].tests)
      if (row.modulus === 0n) keepToRoot(row, variable, { lower, upper }, workspace);
    for (const group of workspace.facts.allows("narrow") ? this.groups : []) {
      const ceiling = group.ceilingOf(variable, this.greatestOf);
      if (!ceiling) continue;
      upper.push(ceiling);
      workspace.note("narrow", variable, (name) => `${name} leaves room for the gaps after it to differ`, "gaps");
    }
    const first = formulas.extreme("max", [formulas.constant(lowest(domain)), ...lower]);
    const last = formulas.extreme("min", [formulas.constant(highest(domain)), ...upper]);
    const span = { formulas, stage, domain, first, last };
    return this.mask(span, variable) ?? this.generate(span, variable) ?? this.step(span, variable);
  }

  /** The most that a node which is not yet known can be. For the objective of a minimisation, that is the target. */
  private readonly greatestOf = (id: NodeId): Formula => {
    const { workspace, cost } = this;
    const isCost = cost?.terms.size === 2 && cost.offset === 0n && cost.terms.get(id) === 1n;
    return isCost && cost.terms.get(TARGET) === -1n
      ? workspace.formulaOf(TARGET)
      : workspace.formulas.constant(workspace.rangeOf(id)[1]);
  };

  private mask(span: Span, variable: NodeId): Source | undefined {
    const { formulas, stage, domain, first, last } = span;
    const least = lowest(domain);
    if (highest(domain) - least >= BITS_PER_WORD || !this.workspace.facts.allows("mask")) return undefined;
    const shifts = this.groups.flatMap((group) => {
      const item = group.shiftedItem(stage, variable);
      return item === undefined ? [] : [{ group, item }];
    });
    const tabled = this.conditions[stage].filter((id) => this.supports.accepts(id, variable));
    const [from, beyond] = [formulas.plus(first, -least), formulas.plus(formulas.plus(last, -least), 1)];
    if ((shifts.length === 0 && tabled.length === 0 && domain.length === 2) || !from.isExact || !beyond.isExact)
      return undefined;

    this.conditions[stage] = this.conditions[stage].filter((id) => !tabled.includes(id));
    const domainBits = valuesOf(domain).reduce((bits, value) => bits | (1 << (value - least)), 0);
    const taken = combine(
      formulas,
      "bitOr",
      shifts.map(({ group, item }) => group.takenFor(item)),
    );
    const mask = combine(formulas, "bitAnd", [
      this.supports.allowed(variable, tabled, domainBits),
      inverted(formulas, taken),
      bitsFrom(formulas, from),
      inverted(formulas, bitsFrom(formulas, beyond)),
      ...this.strideBits(span, variable),
    ]);
    const source = overBits(span, mask, Math.min(sizeOf(domain), ...shifts.map(({ group }) => group.freeCount)));
    for (const { group, item } of shifts) group.takeBit(stage, item, source.bit);
    return source;
  }

  private strideBits({ formulas, stage, domain }: Span, variable: NodeId): Formula[] {
    const row = this.demands[stage].stride;
    if (!row) return [];
    const { step, residue } = strideOf(variable, row, this.workspace);
    const start = formulas.modulo(formulas.plus(residue, -lowest(domain)), step);
    if (!start.isExact) return [];
    let pattern = 0;
    for (let position = 0; position < BITS_PER_WORD; position += step) pattern |= 1 << position;
    this.takeStride(stage, variable);
    return [placed(formulas, pattern, start)];
  }

  /** Walks the divisors, the multiples, the squares or the primes, unless a stride skips more. */
  private generate(span: Span, variable: NodeId): Source | undefined {
    const { workspace } = this;
    const { formulas, stage, domain } = span;
    const row = this.demands[stage].stride;
    const spacing = Math.max(
      row ? strideOf(variable, row, workspace).step : 1,
      (highest(domain) - lowest(domain)) / sizeOf(domain),
    );
    const leaping = this.divisors.walk(span, variable, row ? strideOf(variable, row, workspace).step : 1);
    if (leaping && domain.length > 2) workspace.check(stage, isMember(leaping.value, domain, formulas));
    if (leaping || !workspace.facts.allows("generate")) return leaping;
    let best: (Walk & { id: NodeId }) | undefined;
    for (const id of this.conditions[stage]) {
      const walk = this.walkFor(id, span, variable);
      if (walk && walk.gap >= spacing && !(best && best.gap >= walk.gap)) best = { ...walk, id };
    }
    if (!best) return undefined;
    const { id, source, isWhole } = best;
    this.conditions[stage] = this.conditions[stage].filter((condition) => condition !== id);
    if (isWhole) {
      workspace.check(stage, isWhole);
      (source.loop as Loop).cursor.name = "side";
    }
    if (domain.length > 2) workspace.check(stage, isMember(source.value, domain, formulas));
    const way = isWhole ? "walks the roots and squares them" : "walks a sieve of primes";
    workspace.note("generate", variable, (name) => `${workspace.wording.node(id)}, so the loop over ${name} ${way}`);
    return source;
  }

  /** A loop that enforces a condition by itself. */
  private walkFor(condition: NodeId, span: Span, variable: NodeId): Walk | undefined {
    const { kind, operands } = this.workspace.facts.table.nodes[condition];
    if (kind === "isSquare") return walkRoots(span, operands[0], variable, this.workspace);
    // The primes are only walked upwards, and testing them from the right end is quicker than that from the wrong one.
    if (kind !== "isPrime" || operands[0] !== variable || this.bestFirst.isDescending(variable)) return undefined;
    return lowest(span.domain) < 0 ? undefined : { source: primes(span), gap: Math.log(highest(span.domain)) };
  }

  /** A plain loop: downwards if that finds the cheaper solutions first. */
  private step(span: Span, variable: NodeId): Source {
    const { workspace } = this;
    const { formulas, stage, domain } = span;
    const row = this.demands[stage].stride;
    const stride = row && strideOf(variable, row, workspace);
    const spacing = (highest(domain) - lowest(domain) + 1) / sizeOf(domain);
    const isDescending = this.bestFirst.isDescending(variable);
    if (spacing > 2 * (stride?.step ?? 1)) return isDescending ? falling(span, members) : members(span);
    const strided = stride && stepping(span, stride, isDescending);
    if (strided) this.takeStride(stage, variable);
    const source =
      strided ??
      (isDescending ? undefined : this.skip(span, variable)) ??
      (stepping(span, undefined, isDescending) as Source);
    if (domain.length > 2) workspace.check(stage, isMember(source.value, domain, formulas));
    return source;
  }

  /** A loop that skips the values that would repeat a difference. */
  private skip(span: Span, variable: NodeId): Source | undefined {
    const [blocked] = this.groups.flatMap((group) => group.blockedAt(span.stage) ?? []);
    if (!blocked || blocked.words.every((bits) => isConstant(bits, 0))) return undefined;
    const text = (name: string): string =>
      `the values of ${name} that would repeat a difference are kept as bits, and skipped`;
    this.workspace.note("mask", variable, text, "differences");
    return unblocked(span, blocked);
  }

  private takeStride(stage: number, variable: NodeId): void {
    const demands = this.demands[stage];
    if (demands.stride) noteStride(variable, demands.stride, this.workspace);
    demands.stride = undefined;
  }

  /** Cheap and selective tests go first. */
  private addChecks(stage: number): void {
    const { workspace } = this;
    const { wording, facts } = workspace;
    const { tests, stride } = this.demands[stage];
    const add = (addTests: () => void, what: () => string): void => {
      const before = workspace.checks[stage].length;
      addTests();
      if (stage > 0 && !facts.allows("test early")) this.deferred.push(...workspace.checks[stage].splice(before));
      if (!workspace.notes || stage === 0 || workspace.checks[stage].length === before) return;
      const words = what();
      const stages = this.testedAt.get(words) ?? [];
      if (stages.at(-1) !== stage) this.testedAt.set(words, [...stages, stage]);
    };
    for (const row of stride ? [...tests, stride] : tests) {
      add(
        () => workspace.checkCongruence(stage, row),
        () =>
          wording.origin([...row.terms.keys()]) ??
          (row.modulus === 0n ? wording.equation(row) : `${wording.row(row)} ≡ 0 (mod ${row.modulus})`),
      );
    }
    for (const [index, group] of this.groups.entries())
      add(
        () => group.addChecks(stage),
        () => wording.node(facts.groups[index]),
      );
    add(
      () => this.narrowing.addChecks(stage),
      () => "what each sum or difference can still reach",
    );
    for (const trie of this.tries)
      add(
        () => trie.addChecks(stage),
        () => "the table",
      );
    for (const id of this.conditions[stage])
      add(
        () => workspace.check(stage, workspace.formulaOf(id)),
        () => wording.origin([id]) ?? wording.node(id),
      );
  }

  /** A test is early if a loop comes after it. */
  private noteEarlyTests(lastLoop: number): void {
    const { notes, order, wording } = this.workspace;
    for (const [subject, stages] of this.testedAt) {
      const names = stages.filter((stage) => stage < lastLoop).map((stage) => wording.node(order[stage - 1]));
      if (names.length === 0) continue;
      const text = `${subject} is tested as soon as ${names.length > 1 ? "each of " : ""}${listed(names)} is known`;
      notes?.push({ rule: "test early", subject, text });
    }
  }
}
