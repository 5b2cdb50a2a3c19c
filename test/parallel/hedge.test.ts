import { expect, it } from "vitest";
import { emptySearch } from "../../src/engines/staged.js";
import { Hedge } from "../../src/parallel/splitting/hedge.js";
import { Ledger } from "../../src/parallel/splitting/ledger.js";

const mostlySettled = Object.assign(new Ledger(), { shareWith: () => 0.9 });

it("gives up the undivided count once the jobs are well on their way", () => {
  expect(new Hedge("count").isWorthwhile(emptySearch("loops"), new Ledger(), "loops")).toBe(true);
  expect(new Hedge("count").isWorthwhile(emptySearch("loops"), mostlySettled, "loops")).toBe(false);
});

it("takes it up again, for good, when a cache turns out to be what counts", () => {
  const hedge = new Hedge("count");
  const verdicts = ["loops", "components", "loops"].map((engine) =>
    hedge.isWorthwhile(emptySearch("loops"), mostlySettled, engine),
  );
  expect(verdicts).toEqual([false, true, true]);
});
