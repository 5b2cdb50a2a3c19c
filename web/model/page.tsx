import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useOpened } from "./source/use-source.js";
import { type View, Workbench } from "./workbench.js";
import "./model.css";

/** Each model that is opened gets a fresh workbench; only the choice of view carries over. */
export function ModelPage(): VNode | null {
  const opened = useOpened();
  const [view, setView] = useState<View>("Answer");
  return opened ? (
    <Workbench key={opened.serial} opened={opened.source} isReopened={opened.serial > 1} view={view} onView={setView} />
  ) : null;
}
