// The library's messages advise flags and options. Here the same is done with the page's controls.

const REWORDINGS: readonly (readonly [advice: RegExp, onThePage: string])[] = [
  [/with `--set (.*?)=…` or `--data`, or in the option `params`/, "here, as in `param $1 = 8`, or with “Add data”"],
  [/with `--data` or in the option `params`/, "with “Add data”"],
  [/use `--set (.*?)=…`/, "give `$1` a value in the model"],
  [/give it a grid (?:of its own, as in|with) `--data (.*?)=FILE`/, "add a grid for it, and choose `$1` under “Fills”"],
  [
    /\n?To fill one param from a grid or a list, name it: `--data .*`/,
    "; for a grid or a list, choose its param under “Fills”",
  ],
  [/write `--data NAME=.*`/, "choose that under “Fills”"],
  [/(?:name its param, as in|write) `--data (.*?)=.*`/, "choose `$1` under “Fills”"],
  [/, so give only the file/, ", so choose “what its headings name” under “Fills”"],
  [/with `--decimal-mark point` or `comma`, or in the option `decimalMark`/, "under “Decimal mark”"],
  [/name its encoding with `--encoding` or the option `encoding`/, "convert it under “Encoding”."],
];

export function forThePage(message: string): string {
  return REWORDINGS.reduce((text, [advice, onThePage]) => text.replace(advice, onThePage), message);
}
