import type { Model } from "../model/model.js";
import type { Scope } from "./scope.js";

/** The text that a model was read from, and what its names stand for. */
export interface Origin {
  readonly text: string;
  readonly scope: Scope;
  /** Whether unknowns can lead a `for` to a constant that has no value, such as an item past an array's end. */
  readonly mayReachFault: boolean;
}

const origins: WeakMap<Model, Origin & { readonly size: number }> = new WeakMap();

/** A model's parts are only ever added to, so this tells whether it has changed. */
function sizeOf({ named, requirements, preferences, objective, tieBreakers }: Model): number {
  return named.size + requirements.length + preferences.length + (objective ? 1 : 0) + tieBreakers.length;
}

export function keepOrigin(model: Model, origin: Origin): void {
  origins.set(model, { ...origin, size: sizeOf(model) });
}

/** Undefined if the model was built, or added to, in the library. */
export function originOf(model: Model): Origin | undefined {
  const origin = origins.get(model);
  return origin?.size === sizeOf(model) ? origin : undefined;
}
