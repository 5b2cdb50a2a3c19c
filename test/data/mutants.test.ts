import { expect, test } from "vitest";
import { DataError } from "../../src/data/index.js";
import { Random } from "../../src/model/numbers/random.js";
import { mutant } from "../fuzz/mutate.js";
import { read } from "./helpers.js";

/** A longer run: `TEXTS=100000 npx vitest run test/data/mutants`. */
const TEXTS = Number(process.env.TEXTS ?? 200);

const TABLES = [
  'item,kg,ok\n,kg,\ntent,"$1,200.5",x\nlamp,(2),\nTotal,1198.5,\n\nAll is well.',
  "Packing;;\nName;kg;ok\ntent;1,5;yes\nlamp;2;no",
  '{"Item": ["tent"], "kg": {"tent": 4}, "ok": [true]}',
  '[{"item": "tent", "kg": 4, "ok": true}, {"item": "lamp", "kg": "2", "ok": false}]',
];
const GRIDS = [
  ",a,b,c\na,-\nb,1,-\nc,2,3,-",
  "from,to,g\na,b,1\nb,a,2",
  "x,y\nstop,a,b,Note\na,0,1,n\nb,2,0,",
  "1,2\n3,4",
];

test.each([
  ["enum Item; param kg[Item]; param ok[Item]", "a.csv", TABLES],
  ["param most; param n = 1", "a.csv", ["Setting,Value\nmost,4\nn,2", "most,n\n1,2"]],
  ["enum Stop; param g[Stop][Stop]", "g=a.csv", GRIDS],
  ["enum Stop {a, b}; param g[Stop][2]", "g=a.csv", GRIDS],
  ["enum Stop; param g[Stop]", "g=a.csv", ["a,1\nb,2\nSum,3", "a,b,c\n1,2,3", '{"a": 1}']],
  ["enum Stop {a, b}; param g", "g=a.csv", ["stop,n,why\na,1,ill\nb,2,", "1\n2,3", '[{"stop": "a", "n": 1}]']],
])("a damaged file is read, or else is blamed: %s", { timeout: 100 * TEXTS }, (model, file, samples) => {
  let accepted = 0;
  for (let seed = 0; seed < TEXTS; seed++) {
    const text = mutant(samples, new Random(seed)).replaceAll("\0", "");
    try {
      read(model, { [file]: text });
      accepted++;
    } catch (error) {
      expect(error, `${JSON.stringify(text.slice(0, 300))}: ${(error as Error).stack}`).toBeInstanceOf(DataError);
    }
  }
  expect(accepted).toBeGreaterThan(0);
});
