// The arguments of `fzn-unriddle`. They are read by hand, as a parser library would cost more than a small model does.
import { UsageError } from "../errors.js";

export const USAGE = `Usage: fzn-unriddle [options] <file>

Solves a FlatZinc model, and prints what MiniZinc expects. The file may be - for standard input.

Options:
  -a          print every solution; with an objective, every improvement
  -i          with an objective, print every improvement
  -n <count>  without an objective, print at most this many solutions (0 for all)
  -f          search freely: take the search annotations as advice
  -s          print statistics
  -v          report progress on standard error
  -t <ms>     stop after this many milliseconds
  -r <seed>   vary the choices of the search
  -p <count>  search on this many threads
  --version   print the version
  --help      print this text`;

const SWITCHES = {
  "-a": "all",
  "-i": "intermediate",
  "-f": "free",
  "-s": "statistics",
  "-v": "verbose",
  "-h": "help",
  "--help": "help",
  "--version": "version",
} as const;
const NUMBERS = { "-n": "limit", "-t": "milliseconds", "-r": "seed", "-p": "threads" } as const;

export type SolverFlags = { file?: string } & Partial<
  Record<(typeof SWITCHES)[keyof typeof SWITCHES], boolean> & Record<(typeof NUMBERS)[keyof typeof NUMBERS], number>
>;

function isKeyOf<Table extends object>(table: Table, key: PropertyKey): key is keyof Table {
  return Object.hasOwn(table, key);
}

function numberAfter(flag: string, text = ""): number {
  // MiniZinc passes any 64-bit seed.
  if (flag === "-r" && /^-?\d+$/.test(text)) return Number(BigInt.asUintN(32, BigInt(text)));
  if (/^\d+$/.test(text)) return Number(text);
  throw new UsageError(`${flag} needs a whole number${flag === "-r" ? "" : ", 0 or more"}`);
}

export function readFlags(args: readonly string[]): SolverFlags {
  const flags: SolverFlags = {};
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    if (isKeyOf(SWITCHES, arg)) flags[SWITCHES[arg]] = true;
    else if (isKeyOf(NUMBERS, arg)) flags[NUMBERS[arg]] = numberAfter(arg, args[++index]);
    else if (arg.startsWith("-") && arg !== "-") throw new UsageError(`there is no option ${arg}; see --help`);
    else if (flags.file === undefined) flags.file = arg;
    else throw new UsageError(`expected one file, but got ${flags.file} and ${arg}`);
  }
  return flags;
}
