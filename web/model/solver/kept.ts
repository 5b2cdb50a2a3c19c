// What the Lesson and Step through know about an input. It outlives a visit to another tab, and goes when the input does.
import { useEffect, useState } from "preact/hooks";
import type { Input } from "../input.js";
import type { Answers, Job, Question } from "./messages.js";
import { type Controls, type Run, useSolver } from "./use-solver.js";

const shelves = new WeakMap<Input, Map<string, unknown>>();

function shelfOf(input: Input): Map<string, unknown> {
  const shelf = shelves.get(input) ?? new Map();
  shelves.set(input, shelf);
  return shelf;
}

/** Like `useState`, but each input has its own value. `name` must always go with the same type. */
export function useKept<Value>(
  input: Input,
  name: string,
  initial: Value,
): [Value, (change: (value: Value) => Value) => void] {
  const [, setChanges] = useState(0);
  const shelf = shelfOf(input);
  const read = (): Value => (shelf.get(name) as Value | undefined) ?? initial;
  function update(change: (value: Value) => Value): void {
    shelf.set(name, change(read()));
    setChanges((changes) => changes + 1);
  }
  return [read(), update];
}

function nameOf({ question, without = [], form }: Job): string {
  return JSON.stringify([question, without.toSorted(), form]);
}

function keptRun<Asked extends Question>(job: Job<Asked>): Run<Asked> | undefined {
  return shelfOf(job.input).get(nameOf(job)) as Run<Asked> | undefined;
}

/** The answer that `useKeptAnswer` once had for this job. */
export function keptAnswer<Asked extends Question>(job: Job<Asked>): Answers[Asked] | undefined {
  return keptRun(job)?.answer;
}

/** The run of this very job, which is started unless it has been answered before. */
export function useKeptAnswer<Asked extends Question>(job: Job<Asked>): [Run<Asked> | undefined, Controls<Asked>] {
  const [latest, { start, stop }] = useSolver<Asked>();
  const name = nameOf(job);
  if (latest?.answer) shelfOf(latest.input).set(nameOf(latest), latest);
  useEffect(() => {
    if (!keptRun(job)) start(job);
  }, [job.input, name]);
  const isLatest = latest?.input === job.input && nameOf(latest) === name;
  return [isLatest ? latest : keptRun(job), { start: () => start(job), stop }];
}
