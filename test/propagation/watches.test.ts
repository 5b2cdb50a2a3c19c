import { expect, it } from "vitest";
import { FIXED_POINT, Network } from "../../src/propagation/network.js";

it("does not take a watch on a literal that holds at the root for one on the next variable", () => {
  const network = new Network(Int32Array);
  const { trail } = network;
  const [a, b, x, y, z] = [0, 1, 2, 3, 4].map(() => trail.addVariable(0, 9));
  const atLeast = (signed: number, bound: number) => ({ signed, bound });
  const decide = (signed: number, bound: number) => {
    trail.decide(signed, bound);
    return network.propagate(Infinity);
  };
  network.addClause([atLeast(a, 1), atLeast(b, 1), atLeast(x, 1)]);
  network.commit();
  network.addClause([atLeast(x, 1)]);
  network.propagate(Infinity);
  // The watch moves from b to x, which has had none. The next variable to be watched is y.
  decide(b ^ 1, 0);
  network.backtrack(0);
  network.addClause([atLeast(y, 9), atLeast(z, 1)]);
  expect([decide(b ^ 1, 0), decide(y ^ 1, 0)]).toEqual([FIXED_POINT, FIXED_POINT]);
  expect([trail.lower[a], trail.lower[z]]).toEqual([0, 1]);
});
