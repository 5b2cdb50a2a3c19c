// Walking arrays: a loop for each, unless its items are written out.
import { choose, fold, is, minus, number, ONE, plus, reachable, TRUE, times, ZERO } from "../terms/build.js";
import { loopOver } from "../terms/spans.js";
import { type Clause, type Folding, isSame, type Name, type Piece, refuse, type Term, termsOf } from "../terms/term.js";
import { isClosed, substitution } from "../terms/walk.js";
import {
  lengthOf,
  listOf,
  mapped,
  type Place,
  type Range,
  rangeOf,
  type Scalar,
  type Sequence,
  scalar,
  scalarOf,
  selected,
  sequenceOf,
  type Value,
  type Visit,
} from "./values.js";

export function only<Body>(body: Body): Piece<Body>[] {
  return [{ clauses: [], body }];
}

/** `text` is what to call the items of a range. */
export function each<Body>(sequence: Sequence, place: Place, visit: Visit<Body>, text?: string): Piece<Body>[] {
  const { items, range } = sequence;
  if (items) return items.flatMap(visit);
  const walk = sequence.each ?? sequence.walk;
  if (walk) return walk(visit);
  const loop = loopOver((range && text) ?? "", range ?? sequence);
  const item = (): Value => (range ? { ...scalar(loop.name), names: range.names } : sequence.at(loop.name));
  const pieces = (): Piece<Body>[] => place.under(loop, () => visit(item()));
  if (!range || is(range.guard, 1)) return pieces();
  place.need(range.guard);
  return place.under({ kind: "if", condition: range.guard }, pieces);
}

/** The single values in `values`, however they are nested. */
export function leavesOf(values: readonly Value[], place: Place): Piece<Scalar>[] {
  const visit: Visit<Scalar> = (value) => (value.kind === "scalar" ? only(scalarOf(value)) : each(value, place, visit));
  return reachable(values.flatMap(visit));
}

export function foldOf<Body>(folding: Folding, pieces: readonly Piece<Body>[], part: (body: Body) => Term): Term {
  return fold(
    folding,
    pieces.map(({ clauses, body }) => ({ clauses, body: part(body) })),
  );
}

/** Where all of them have a value. */
export function guardOf(leaves: readonly Piece<Scalar>[]): Term {
  return foldOf("all", leaves, ({ guard }) => guard);
}

/** An array from 0 that is made by walking. An item is found by listing them all. */
export function walked(walk: <Body>(visit: Visit<Body>) => Piece<Body>[], place: Place): Sequence {
  const [items, isDefined] = place.walking(() => reachable(walk(only)));
  if (is(isDefined, 1) && items.every(({ clauses }) => clauses.length === 0))
    return listOf(items.map(({ body }) => body));
  const isRegular = (value: Value): boolean =>
    value.kind === "scalar" ||
    (items.length === 1 && isClosed(value.first) && isClosed(value.last) && isRegular(value.at(value.first)));
  const at = (index: Term): Value =>
    selected(items[0].body, (part) => {
      if (!isRegular(items[0].body)) refuse("index this comprehension, whose rows differ in length");
      const terms = walk((item) => only(part(item)));
      const [{ body }] = terms;
      if (body.kind === "number" && terms.every((term) => is(term.body, body.value))) return body;
      // All are computed, and so each must be safe to compute.
      const safe = walk((item) => {
        const guard = guardOf(leavesOf([item], place));
        return only(choose(guard, part(item), ZERO));
      });
      return { kind: "pick", operands: [index, fold("list", safe)] };
    });
  const last = plus(
    foldOf("sum", items, () => ONE),
    -1,
  );
  return { kind: "sequence", first: ZERO, last, at, each: walk };
}

/** The single values in `values` as one array from 0, and where they all have a value. Its items are then unguarded. */
export function flat(values: readonly Value[], place: Place, areWhole = true): { items: Sequence; guard: Term } {
  const guard = guardOf(leavesOf(values, place));
  const bare = (item: Value): Scalar => ({ ...(areWhole ? place.whole(item) : scalarOf(item)), guard: TRUE });
  const [source] = values;
  if (values.length === 1 && isRow(source) && !source.items && !source.each) {
    const at = (index: Term): Value => bare(source.at(plus(index, source.first)));
    return { items: { kind: "sequence", first: ZERO, last: plus(lengthOf(source), -1), at }, guard };
  }
  return { items: flatWalk(values, place, bare), guard };
}

/** The single values in `values`, each changed, as one array from 0. */
export function flatWalk(values: readonly Value[], place: Place, change: (item: Scalar) => Scalar): Sequence {
  const walk = <Body>(visit: Visit<Body>): Piece<Body>[] => {
    const inner: Visit<Body> = (value) => (value.kind === "scalar" ? visit(change(value)) : each(value, place, inner));
    return values.flatMap(inner);
  };
  return walked(walk, place);
}

/** Whether it is an array of single values. */
export function isRow(value: Value): value is Sequence {
  if (value.kind === "scalar") return false;
  if (value.each) return value.each(only).every(({ body }) => body.kind === "scalar");
  return (value.items ?? [value.at(value.first)]).every(({ kind }) => kind === "scalar");
}

/** The items at a range of indices, which they keep. */
function slice(whole: Sequence, { first, last: end, guard }: Range, place: Place): Sequence {
  const last = is(end, Number.MAX_SAFE_INTEGER) ? whole.last : end;
  const at = (index: Term): Value => place.item(whole, scalar(index));
  const { items, names } = whole;
  const [from, to] = [first, last].map((index) => minus(index, whole.first));
  if (items && from.kind === "number" && to.kind === "number" && from.value >= 0 && to.value < items.length)
    return listOf(items.slice(from.value, Math.max(0, to.value + 1)), first, names);
  const indices = rangeOf(first, last, names, guard);
  const walk: Sequence["walk"] = (visit) => each(indices, place, (index) => visit(place.item(whole, index)));
  return { kind: "sequence", first, last, at, walk, names };
}

/** Each index applies to one dimension, and a range takes a slice of it. */
export function indexed(value: Value, [index, ...rest]: readonly Value[], place: Place): Value {
  if (!index) return value;
  if (index.kind === "scalar" || !index.range) return indexed(place.item(value, index), rest, place);
  const part = slice(sequenceOf(value), index.range, place);
  if (rest.length === 0 || isRow(part)) return indexed(part, rest, place);
  return mapped(part as Sequence, (row) => indexed(row, rest, place));
}

/** The value at a position from 0, as a pattern unpacks it. */
export function unpacked(value: Value, position: number): Value {
  const sequence = sequenceOf(value);
  return sequence.at(plus(sequence.first, position));
}

/** Arrays that the same loops make, as rows of a rank and an item of each. Undefined if their loops differ. */
export function zipped(arrays: readonly Value[], place: Place): Sequence | undefined {
  const namesIn = (clauses: readonly Clause[]): Name[] =>
    clauses.flatMap((clause) => (clause.kind === "if" ? [] : clause.name));
  const row = (): Piece<Value> | undefined => {
    const walks = arrays.map((array) => leavesOf([array], place));
    if (walks.some((pieces) => pieces.length !== 1)) return undefined;
    const { clauses } = walks[0][0];
    const items: Scalar[] = [];
    for (const [other] of walks) {
      if (String(other.clauses.map(({ kind }) => kind)) !== String(clauses.map(({ kind }) => kind))) return undefined;
      const rename = substitution(namesIn(other.clauses), namesIn(clauses));
      const own = clauses.flatMap(termsOf);
      if (!other.clauses.flatMap(termsOf).every((term, at) => isSame(rename(term), own[at]))) return undefined;
      items.push({ ...scalar(rename(other.body.term)), denominator: rename(other.body.denominator) });
    }
    const loops = clauses.filter((clause) => clause.kind === "for");
    const rank = loops.reduce((before, { name }) => plus(times(before, number(name.max - name.min + 1)), name), ZERO);
    return { clauses, body: listOf([scalar(rank), ...items]) };
  };
  const walk = <Body>(visit: Visit<Body>): Piece<Body>[] => {
    const { clauses, body } = row() as Piece<Value>;
    return place
      .within(clauses, () => visit(body))
      .map((piece) => ({ ...piece, clauses: [...clauses, ...piece.clauses] }));
  };
  return row() && walked(walk, place);
}
