/** What scripts/threads.mjs builds. */
declare module "#threads" {
  const bundle: {
    /** Piscina gets Node's own modules from `require`, and needs no others. */
    loadPiscina(require: (name: string) => unknown): Pick<typeof import("piscina"), "Piscina">;
    /** The whole of what a thread runs: piscina's side of it, and `thread.ts`. */
    readonly program: string;
    /** What stands for the file name of `thread.ts` in that program. */
    readonly tasksName: string;
  };
  export default bundle;
}
