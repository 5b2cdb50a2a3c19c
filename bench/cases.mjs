// What the benchmark counts. A case is models/MODEL.riddle with `params`, and must give `count` solutions.
// Each peer that it names runs the same problem (c/MODEL.c, models/MODEL.mzn), and may set a target for our time:
// `within` times the peer's, or `faster` times less than it.

export const CASES = [
  { name: "15 queens", model: "queens", params: { n: 15 }, count: 2_279_184, peers: { c: { within: 1.5 } } },
  { name: "13 queens", model: "queens", params: { n: 13 }, count: 73_712, peers: { gecode: { faster: 15 } } },
  {
    name: "triangles to 5000",
    model: "triangles",
    params: { n: 5000 },
    count: 5681,
    peers: { c: {}, gecode: { faster: 15 } },
  },
  { name: "4x4 magic squares", model: "magic", params: { n: 4 }, count: 7040, peers: { gecode: { faster: 3 } } },
  ...[
    { name: "permutations: 11 couples", model: "menage", params: { n: 11 }, count: 4_890_741 },
    { name: "permutations: no neighbours", model: "no-neighbours", params: { n: 11 }, count: 521_606 },
    { name: "grids: 3x7 Latin rectangles", model: "latin", params: { rows: 3, n: 7 }, count: 1_073_760 },
    { name: "grids: 4x5 tableaux", model: "tableaux", params: { rows: 4, n: 5 }, count: 1_662_804 },
    { name: "powers: three cubes", model: "cubes", params: { n: 200 }, count: 226 },
    { name: "powers: four squares", model: "four-squares", params: { total: 300_007, n: 550 }, count: 6373 },
    { name: "congruences: one unknown", model: "remainders", params: { n: 30_000_000 }, count: 25_974 },
    { name: "congruences: three unknowns", model: "congruences", params: { n: 600 }, count: 215_788 },
  ].map((listing) => ({ ...listing, peers: { gecode: { faster: 2 } } })),
  { name: "start-up: 4 queens", model: "queens", params: { n: 4 }, count: 2, peers: { node: { within: 3 } } },
];

/** Listed into a reader that cannot keep up, while peak memory is watched. */
export const SLOW_PIPE = {
  name: "memory: listing into a slow pipe",
  model: "digits",
  params: { n: 7 },
  count: 10_000_000,
  mostMegabytes: 150,
};
