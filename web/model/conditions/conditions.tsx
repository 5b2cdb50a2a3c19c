import { type Context, createContext, type VNode } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { namedConditionsIn } from "../editor/statements.js";
import { usePages } from "../pager.js";
import { type Group, groupsOf, lineFinder } from "./groups.js";
import "./conditions.css";

const GROUPS_PER_PAGE = 30;
const INSTANCES_PER_PAGE = 60;
const MOST_LINES = 5;

/** The model as it now stands in the editor. */
export interface Written {
  readonly text: string;
  goToLine(line: number): void;
}

export const WrittenContext: Context<Written> = createContext<Written>({ text: "", goToLine() {} });

interface Props {
  /** As an answer gives them. */
  readonly names: readonly string[];
  /** The model that the answer was about. */
  readonly text: string;
}

/** Conditions grouped by their statements, each with a link to its line. */
export function Conditions({ names, text }: Props): VNode {
  const now = useContext(WrittenContext).text;
  const titles = useMemo(() => namedConditionsIn(text), [text]);
  const groups = useMemo(() => groupsOf(names, titles), [names, titles]);
  const linesOf = useMemo(() => lineFinder(text, now), [text, now]);
  const { start, end, pager } = usePages(groups.length, GROUPS_PER_PAGE, "conditions");
  return (
    <>
      <ul class="conditions">
        {groups.slice(start, end).map((group) => (
          <Statement key={`${group.line} ${group.title}`} group={group} lines={linesOf(group)} />
        ))}
      </ul>
      {pager}
    </>
  );
}

function Statement({ group, lines }: { readonly group: Group; readonly lines: readonly number[] }): VNode {
  const { goToLine } = useContext(WrittenContext);
  const { title, instances } = group;
  const { start, end, pager } = usePages(instances.length, INSTANCES_PER_PAGE, "cases");
  return (
    <li>
      <div class="statement">
        {group.line === undefined ? <b class="title">{title}</b> : <code class="title">{title}</code>}
        {lines.slice(0, MOST_LINES).map((line, index) => (
          <button key={index} type="button" class="link small" onClick={() => goToLine(line)}>
            line {line}
          </button>
        ))}
      </div>
      {instances.length > 0 && (
        <ul class="instances">
          {instances.slice(start, end).map((instance, index) => (
            <li key={index}>{instance}</li>
          ))}
        </ul>
      )}
      {pager}
    </li>
  );
}
