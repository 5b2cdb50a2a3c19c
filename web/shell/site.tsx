import type { ComponentChildren, ComponentType, VNode } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { ROUTES, type Route, routeOf } from "./routes.js";

/** The header, and under it the page that the address names. */
export function Site(): VNode {
  const route = useRoute();
  useEffect(() => {
    document.title = `${route?.title ?? "No such page"} · unriddle`;
  }, [route]);
  return (
    <>
      <header class="site-header">
        <a class="site-name" href={ROUTES[0].path} onClick={stayIfHere}>
          <img src="./icon.svg" alt="" width={26} height={26} />
          unriddle
        </a>
        <nav aria-label="Pages">
          {ROUTES.map(({ path, title }) => (
            <a key={path} href={path} aria-current={path === route?.path ? "page" : undefined} onClick={stayIfHere}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main class="site-main">
        {route ? (
          <Page key={route.path} route={route} />
        ) : (
          <DeadEnd title="There is no such page">Check the address, or choose a page above.</DeadEnd>
        )}
      </main>
    </>
  );
}

/** A link to the page that is open would open it afresh, without its results and its undo history. */
function stayIfHere(event: MouseEvent & { readonly currentTarget: HTMLAnchorElement }): void {
  const isForAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!isForAnotherTab && routeOf(event.currentTarget.hash) === routeOf(location.hash)) event.preventDefault();
}

function useRoute(): Route | undefined {
  const [route, setRoute] = useState(() => routeOf(location.hash));
  useEffect(() => {
    const follow = (): void => setRoute(routeOf(location.hash));
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

function Page({ route }: { readonly route: Route }): VNode | null {
  const [Loaded, setLoaded] = useState<ComponentType>();
  const [isUnreachable, setUnreachable] = useState(false);
  const [fault] = useErrorBoundary((error) => console.error(error));
  useEffect(() => {
    route.load().then(
      (component) => setLoaded(() => component),
      () => setUnreachable(true),
    );
  }, [route]);
  if (isUnreachable) return <DeadEnd title="This page could not be loaded">Check the connection, and reload.</DeadEnd>;
  if (fault) return <DeadEnd title="Something went wrong">Reload the page to go on from what was last saved.</DeadEnd>;
  return Loaded ? <Loaded /> : null;
}

function DeadEnd({ title, children }: { readonly title: string; readonly children: ComponentChildren }): VNode {
  return (
    <div class="dead-end" role="alert">
      <h1>{title}</h1>
      <p class="muted">{children}</p>
    </div>
  );
}
