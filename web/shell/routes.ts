import type { ComponentType } from "preact";
import { MODEL_PATH, pathOf } from "../common/address.js";

export interface Route {
  readonly path: string;
  readonly title: string;
  /** Each page is fetched when first shown, so that none pays for another's code. */
  readonly load: () => Promise<ComponentType>;
}

export const ROUTES: readonly Route[] = [
  { path: MODEL_PATH, title: "Model", load: async () => (await import("../model/page.js")).ModelPage },
  { path: "#/squares", title: "Squares", load: async () => (await import("../squares/page.js")).SquaresPage },
];

export function routeOf(hash: string): Route | undefined {
  return ROUTES.find(({ path }) => path === pathOf(hash));
}
