// A single unknown gets one loop, in the smallest shape that its tests allow.
import { greatestCommonDivisor } from "../../model/numbers/arithmetic.js";
import { CONTINUE, type Statement } from "../program.js";
import type { Test } from "../puzzle.js";
import {
  and,
  choose,
  compare,
  divide,
  fold,
  guarded,
  helper,
  is,
  linear,
  number,
  ONE,
  or,
  plus,
  times,
  ZERO,
} from "../terms/build.js";
import { attempt, constantOf, Evaluator } from "../terms/evaluate.js";
import { loopOver, nameFor, nameOver, spanOf } from "../terms/spans.js";
import type { Ends, Name, Term } from "../terms/term.js";
import { isClosed, isFixed, mentionsOf, mentionsOfPiece } from "../terms/walk.js";
import { boundsOf, withoutEnd } from "./bounds.js";
import { type Elimination, solveFor } from "./elimination.js";
import { trendOf } from "./objective.js";
import { loopThrough, type Stage } from "./stage.js";
import { isolate, rejections, unnamed } from "./tests.js";
import { tighter } from "./timing.js";

const MOST_MODULUS = 100_000;

/** The loop's body, given the tests that the loop itself enforces. */
type Body = (enforced: readonly Test[]) => Statement[];

/** A test with loops of its own cannot skip a turn from within them, so it is one condition. */
export function checks(tests: readonly Test[], reject: Statement, rule?: string): Statement[] {
  return rejections(
    tests.map((test) => ({ label: test.label, clauses: [], body: fold("all", [test]) })),
    reject,
    rule,
  );
}

/** Gives the unknown a value that was computed, and may not be one of its own. */
function assignment({ unknown }: Stage, value: Term, reject: Statement, isWithin = false): Statement[] {
  const name = unknown.holder as Name;
  const { min, max } = spanOf(value);
  const conditions = [
    ...(isWithin || min >= name.min ? [] : [compare(">=", name, unknown.first)]),
    ...(isWithin || max <= name.max ? [] : [compare("<=", name, unknown.last)]),
  ];
  if (unknown.values) {
    const loop = loopOver("", unknown.values.dimensions[0]);
    const body = compare("==", name, { kind: "item", table: unknown.values, operands: [loop.name] });
    conditions.push(fold("any", [{ clauses: [loop], body }]));
  }
  const tests = conditions.map((body) => ({ label: "", clauses: [], body }));
  return [{ kind: "declare", name, value }, ...rejections(tests, reject)];
}

export function computeScalar(
  stage: Stage,
  solved: Elimination,
  reject: Statement,
  rest: readonly Statement[],
): Statement[] {
  const [declaration, ...range] = assignment(stage, solved.value, reject, solved.isWithin);
  return [{ ...declaration, note: `eliminate: ${solved.label}` }, ...range, ...checks(stage.tests, reject), ...rest];
}

/** For `a || b`, where each is an equation that can be solved: only their solutions are tried. */
function overAlternatives(stage: Stage, name: Name, body: Body): Statement[] | undefined {
  for (const { clauses, label, body: condition } of stage.tests) {
    const options =
      condition.kind === "or" && clauses.length === 0 ? condition.operands.map((part) => solveFor(name, part)) : [];
    if (options.length === 0 || options.length > 4 || name.max - name.min < 16) continue;
    if (!options.every((option) => option?.needs.every((need) => is(need, 1)))) continue;
    const values = options.map((option) => option?.value as Term);
    const names = values.map((value, at) => nameFor(`${name.text}${at + 1}`, value));
    const loop = loopOver("choice", { first: ONE, last: number(names.length) });
    const isRepeat = or(
      names.slice(0, -1).map((one, at) => and([compare(">", loop.name, number(at + 1)), compare("==", name, one)])),
    );
    const inner: Statement[] = [
      ...assignment(stage, { kind: "pick", operands: [plus(loop.name, -1), ...names] }, CONTINUE),
      { kind: "if", condition: isRepeat, body: [CONTINUE], note: "that value has been tried" },
      ...body([]),
    ];
    const note = `invert: each alternative leaves one value of ${name.text} in ${label}`;
    return [
      ...names.map(
        (one, at): Statement => ({ kind: "declare", name: one, value: values[at], note: at ? undefined : note }),
      ),
      { ...loop, proviso: stage.proviso, body: inner },
    ];
  }
  return undefined;
}

/** Divisors come in pairs, of which the smaller is at most the square root. */
function overDivisors(stage: Stage, name: Name, body: Body): Statement[] | undefined {
  for (const test of stage.tests) {
    const [left, right] = test.body.kind === "==" && test.clauses.length === 0 ? test.body.operands : [];
    if (left?.kind !== "%" || !is(right, 0) || left.operands[1] !== name || !isClosed(left.operands[0])) continue;
    const [whole] = left.operands;
    const root = Math.sqrt(constantOf(whole) ?? 0);
    if (!(root >= 1) || name.min < 1 || name.max - name.min < 4 * root) continue;
    const small = nameOver("small", { min: 1, max: Math.floor(root) }, "state");
    const large = divide("/", whole, small);
    const side = loopOver("side", { first: ONE, last: choose(compare("<", small, large), number(2), ONE) });
    const value = choose(compare("==", side.name, ONE), small, large);
    const inner: Statement[] = [
      { kind: "if", condition: compare("!=", divide("%", whole, small), ZERO), body: [CONTINUE] },
      { ...side, proviso: stage.proviso, body: [...assignment(stage, value, CONTINUE), ...body([test])] },
    ];
    const proviso = guarded(compare("<=", times(small, small), whole), stage.proviso ?? ONE);
    const note = `divisors: they come in pairs, for ${test.label}`;
    return [{ kind: "for", name: small, first: ONE, proviso, body: inner, note }];
  }
  return undefined;
}

function overRoots(stage: Stage, name: Name, body: Body): Statement[] | undefined {
  const isSquare = ({ clauses, body: test }: Test): boolean =>
    clauses.length === 0 && test.kind === "helper" && test.name === "isSquare" && test.operands[0] === name;
  const test = stage.tests.find(isSquare);
  if (!test || stage.unknown.values || name.max < 0) return undefined;
  const { first, last } = stage.unknown;
  const least = name.min <= 0 ? ZERO : plus(helper("squareRoot", plus(first, -1)), 1);
  const root = nameOver("root", { min: 0, max: spanOf(helper("squareRoot", last)).max }, "state");
  const square = times(root, root);
  const proviso = guarded(compare("<=", square, last), stage.proviso ?? ONE);
  const inner: Statement[] = [{ kind: "declare", name, value: square }, ...body([test])];
  const start = first.kind === "number" ? number(constantOf(least) as number) : least;
  const note = `generate: only squares are tried for ${name.text}`;
  return [{ kind: "for", name: root, first: start, proviso, body: inner, note }];
}

/** The values that leave a given remainder are evenly spaced. Returns the first of them, and the step. */
function strided(test: Test, name: Name, [start, step]: readonly [number, number]): [number, number] | undefined {
  const [left, right] = test.body.kind === "==" ? test.body.operands : [];
  const mentioned = [...mentionsOfPiece(test)].filter(({ role }) => role !== "constant");
  if (left?.kind !== "%" || !isFixed(right) || mentioned.length !== 1) return undefined;
  const [dividend, modulus] = left.operands;
  const { operands, weights } = linear(dividend);
  const weight = weights[operands.indexOf(name)];
  if (!weight || operands.some((part) => part !== name && !isClosed(part)) || !isFixed(modulus)) return undefined;
  // A remainder takes the dividend's sign, so any but 0 comes round again only on one side of zero.
  if (!is(right, 0) && spanOf(dividend).min < 0) return undefined;
  const evaluator = new Evaluator();
  let [first, stride] = [start, step];
  const meet = (): boolean => {
    const period = Math.abs(evaluator.value(modulus));
    for (let tries = 0; tries < period && period <= MOST_MODULUS; tries++, first += stride) {
      evaluator.indices.set(name, first);
      if (!evaluator.value(test.body)) continue;
      stride *= period / greatestCommonDivisor(period, Math.abs(weight * stride));
      return first <= name.max && Math.abs(name.max) + stride * Math.abs(weight) < 2 ** 52;
    }
    return false;
  };
  return attempt(() => evaluator.every(test.clauses, meet)) ? [first, stride] : undefined;
}

/** A test against the best so far that, once it fails, fails for every later value; and which way the loop runs for that. */
function bestFirst(stage: Stage, name: Name): { test: Test; condition: Term; isDown: boolean } | undefined {
  for (const test of stage.tests) {
    const { body, clauses } = test;
    if (!stage.isAboutBest(test) || clauses.length > 0 || (body.kind !== "<" && body.kind !== ">")) continue;
    const trend = trendOf(body.operands[0], name);
    const condition = compare(body.kind, unnamed(body.operands[0]), body.operands[1]);
    if (Math.abs(trend) === 1) return { test, condition, isDown: trend > 0 === (body.kind === ">") };
  }
  return undefined;
}

function overRange(stage: Stage, name: Name, body: Body): Statement[] {
  const { unknown } = stage;
  if (unknown.values) return [loopThrough(stage, name, unknown, body([]))];
  let { first, last }: Ends = unknown;
  const enforced: Test[] = [];
  const notes = new Set<string>();
  for (const test of stage.uses("narrow") ? stage.tests : []) {
    const isolated =
      test.clauses.length === 0 && !stage.isAboutBest(test) && isolate(test.body, (term) => mentionsOf(term).has(name));
    const bounds =
      isolated && isolated.subject === name ? (boundsOf(isolated) ?? withoutEnd(isolated, { first, last })) : undefined;
    if (!bounds) continue;
    const before = [first, last];
    if (bounds.first) first = tighter("max", first, bounds.first, []);
    if (bounds.last) last = tighter("min", last, bounds.last, []);
    if (bounds.areEnough) enforced.push(test);
    if (first !== before[0] || last !== before[1]) notes.add(`narrow: ${test.label}`);
  }

  let step = 1;
  for (const test of stage.uses("stride") ? stage.tests : []) {
    const found = first.kind === "number" && strided(test, name, [first.value, step]);
    if (!found) continue;
    [first, step] = [number(found[0]), found[1]];
    enforced.push(test);
    notes.add(`stride: ${test.label}`);
  }
  const found = stage.uses("best first") ? bestFirst(stage, name) : undefined;
  const beats = found?.isDown && step > 1 && last.kind !== "number" ? undefined : found;
  if (beats) enforced.push(beats.test);
  if (beats?.isDown) {
    const spare = step > 1 ? ((constantOf(last) as number) - (constantOf(first) as number)) % step : 0;
    [first, last, step] = [plus(last, spare < 0 ? 0 : -spare), first, -step];
  }
  if (beats) notes.add("best first: stop once the best so far cannot be beaten");
  const proviso = guarded(beats?.condition ?? ONE, stage.proviso ?? ONE);
  return [{ kind: "for", name, first, last, step, proviso, body: body(enforced), note: [...notes].join("; ") }];
}

export function loopScalar(stage: Stage, rest: readonly Statement[]): Statement[] {
  const name = stage.unknown.holder as Name;
  const body: Body = (enforced) => [
    ...checks(
      stage.tests.filter((test) => !enforced.includes(test)),
      CONTINUE,
      stage.isInnermost ? "" : "test early: ",
    ),
    ...rest,
  ];
  return (
    (stage.uses("invert") && overAlternatives(stage, name, body)) ||
    (stage.uses("divisors") && overDivisors(stage, name, body)) ||
    (stage.uses("generate") && overRoots(stage, name, body)) ||
    overRange(stage, name, body)
  );
}
