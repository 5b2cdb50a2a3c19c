// The globals that the solver library in minizinc/library passes on whole.
import { loadGlobals } from "../constraints/catalogue.js";
import { definitionOf } from "../constraints/registry.js";
import { contains, interval } from "../model/domain.js";
import type { Role } from "../model/signature.js";
import type { Builtin, Call } from "./call.js";
import type { Draft, DraftId } from "./draft.js";

loadGlobals();

function table(call: Call, draft: Draft): DraftId {
  const operands = call.filledArray(0);
  return draft.add({ operands, kind: "table", rows: call.rows(1, operands.length) });
}

/** One more position, after those that both arrays have, settles a tie by their lengths. */
function lexicographic(allowsEqual: boolean): Builtin {
  return [
    2,
    (call, draft) => {
      const [left, right] = [call.integers(0), call.integers(1)];
      const common = Math.min(left.length, right.length);
      const allowsTie = allowsEqual ? left.length <= right.length : left.length < right.length;
      const side = (items: DraftId[], last: DraftId): DraftId[] => items.slice(0, common).concat(allowsTie ? last : []);
      return draft.apply("lexLess", side(left, draft.false).concat(side(right, draft.true)));
    },
  ];
}

/** A global whose arguments are equally long arrays and numbers, in the order of its signature. */
function scheduling(
  kind: "noOverlap" | "optionalNoOverlap" | "cumulative" | "optionalCumulative" | "noOverlap2d",
): Builtin {
  const roles = Object.values<Role>(definitionOf(kind).signature);
  return [
    roles.length,
    (call, draft) => {
      const { length } = call.integers(0);
      const operands = roles.flatMap((role, position) => {
        if (role === "conditions") call.booleans(position);
        return role === "number" ? call.integer(position) : call.integers(position, length);
      });
      return draft.apply(kind, operands);
    },
  ];
}

/**
 * Takes two arrays, each followed by its first index: `f[i] = j` exactly when `g[j] = i`. Files compiled for 0.1.0 have
 * this form, and their checkpoints hold these very nodes.
 */
function inverse(call: Call, draft: Draft): DraftId {
  const [forward, backward] = [call.integers(0), call.integers(2)];
  const [forwardBase, backwardBase] = [call.constant(1), call.constant(3)];
  if (forward.length !== backward.length) return draft.false;
  const within = (base: number) => (item: DraftId) => draft.member(item, interval(base, base + forward.length - 1));
  const is = (item: DraftId, value: number): DraftId =>
    contains(draft.domainOf(item), value) ? draft.apply("equal", [item, draft.constant(value)]) : draft.false;
  const parts = forward.map(within(backwardBase)).concat(backward.map(within(forwardBase)));
  parts.push(draft.apply("allDifferent", forward.slice()));
  for (const [index, item] of forward.entries()) {
    for (const [otherIndex, other] of backward.entries()) {
      const ends = [is(item, backwardBase + otherIndex), is(other, forwardBase + index)];
      if (ends[0] !== ends[1]) parts.push(draft.apply("equal", ends));
    }
  }
  return draft.apply("and", parts);
}

function inversePair(call: Call, draft: Draft): DraftId {
  const f = call.integers(0);
  const operands = f.concat(call.integers(2, f.length));
  return draft.add({ operands, kind: "inverse", firstOfF: call.constant(1), firstOfG: call.constant(3) });
}

function automaton(call: Call, draft: Draft): DraftId {
  const data = { moves: call.rows(1, 3), start: call.constant(2), accepting: call.constants(3) };
  return draft.add({ operands: call.integers(0), kind: "automaton", ...data });
}

function connected(call: Call, draft: Draft): DraftId {
  const operands = call.booleans(0);
  if (call.constants(1).some((end) => end < 1 || end > operands.length)) call.refuse(1, "indices of argument 1");
  return draft.add({ operands, kind: "connected", base: 1, edges: call.rows(1, 2) });
}

function tour(kind: "circuit" | "subcircuit"): Builtin {
  return [2, (call, draft) => draft.add({ operands: call.integers(0), kind, base: call.constant(1) })];
}

export const GLOBALS: Readonly<Record<string, Builtin>> = {
  fzn_all_different_int: [1, (call, draft) => draft.apply("allDifferent", call.integers(0))],
  fzn_cumulative: scheduling("cumulative"),
  fzn_lex_less_int: lexicographic(false),
  fzn_lex_less_bool: lexicographic(false),
  fzn_lex_lesseq_int: lexicographic(true),
  fzn_lex_lesseq_bool: lexicographic(true),
  unriddle_table: [2, table],
  unriddle_no_overlap: scheduling("noOverlap"),
  unriddle_no_overlap_2d: scheduling("noOverlap2d"),
  unriddle_optional_no_overlap: scheduling("optionalNoOverlap"),
  unriddle_optional_cumulative: scheduling("optionalCumulative"),
  unriddle_circuit: tour("circuit"),
  unriddle_subcircuit: tour("subcircuit"),
  unriddle_inverse: [4, inverse],
  unriddle_inverse_pair: [4, inversePair],
  unriddle_all_different_except: [
    2,
    (call, draft) => draft.add({ operands: call.integers(0), kind: "allDifferentExcept", value: call.constant(1) }),
  ],
  unriddle_automaton: [4, automaton],
  unriddle_connected: [2, connected],
};
