// A model filled from a spreadsheet, and its answer as sections and as CSV.
import { solve } from "unriddle";
import { DataError, type DataFile, formatCsv, formatSolution, overview, parseWithData, present } from "unriddle/data";

const PACK = `
enum Item
param kg[Item]
param most
var take[Item] in bool
let load = sum(kg[i] for i in Item if take[i])
require load <= most
maximize load
show take, load
`;
const files: DataFile[] = [
  { file: "items.csv", text: "Item;kg\ntent;4\ncamp stove;2,500\nlamp;2\n" },
  { file: "most.json", text: new TextEncoder().encode("6.6"), param: "most" },
];
const model = parseWithData(PACK, files, { decimalMark: "comma", onWarning: console.log });

const { sense, fields } = overview(model);
console.log(sense, Array.from(fields, ({ name, options }) => `${name} ${options}`).join("; "));

const { solution } = solve(model);
if (solution) {
  for (const section of present(model, solution)) {
    if (section.kind === "value") console.log(section.name, `${section.value}`);
    if (section.kind === "list") console.log(section.index.title, `${section.index.labels} ${section.arrays[0].cells}`);
  }
  console.log(formatCsv(model, { take: solution.take }).trimEnd());
  console.log(typeof formatSolution(model, solution));
}

try {
  parseWithData(PACK, [{ file: "items.csv", text: "Item,kg\ntent,4\nlamp,n/a" }], { params: { most: 6 } });
} catch (error) {
  if (error instanceof DataError) console.log(`${error.name} ${error.file} ${error.row} ${error.column}`);
}
