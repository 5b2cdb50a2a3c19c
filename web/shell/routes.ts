// An address is `#/PAGE` or `#/PAGE?…`. What follows the question mark is the page's own business.
import type { ComponentType } from "preact";

export interface Route {
  readonly path: string;
  readonly title: string;
  /** Each page is fetched when first shown, so that none pays for another's code. */
  readonly load: () => Promise<ComponentType>;
}

export const ROUTES: readonly Route[] = [
  { path: "#/model", title: "Model", load: async () => (await import("../model/page.js")).ModelPage },
  { path: "#/squares", title: "Squares", load: async () => (await import("../squares/page.js")).SquaresPage },
];

/** The route that `hash` names; the first, if it names nothing. */
export function routeOf(hash: string): Route | undefined {
  const path = hash.split("?", 1)[0].replace(/\/$/, "");
  return path === "" || path === "#" ? ROUTES[0] : ROUTES.find((route) => route.path === path);
}
