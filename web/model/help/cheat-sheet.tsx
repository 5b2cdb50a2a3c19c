import type { VNode } from "preact";
import { Disclosure } from "../disclosure.js";
import { FORMS, FUNCTION_GROUPS, OPERATORS } from "./vocabulary.js";
import "./help.css";

export function CheatSheet(): VNode {
  return (
    <section class="card cheat-sheet" aria-label="Help">
      <Disclosure summary="The language at a glance">
        <dl class="forms">
          {[...FORMS, ["Operators", ...OPERATORS]].map(([meaning, ...examples]) => (
            <div key={meaning}>
              <dt class="muted">{meaning}</dt>
              <dd>
                {examples.map((example) => (
                  <code key={example}>{example}</code>
                ))}
              </dd>
            </div>
          ))}
        </dl>
        {FUNCTION_GROUPS.map(([heading, functions]) => (
          <div key={heading}>
            <h2>{heading}</h2>
            <dl class="functions">
              {functions.map(([name, parameters, meaning]) => (
                <div key={name}>
                  <dt>
                    <code>
                      <b>{name}</b>({parameters})
                    </code>
                  </dt>
                  <dd class="muted">{meaning}</dd>
                </div>
              ))}
            </dl>
          </div>
        ))}
        <p class="muted small">
          In the editor, <kbd>Ctrl</kbd>+<kbd>Space</kbd> completes a word, and <kbd>Ctrl</kbd>+<kbd>Enter</kbd> solves.
        </p>
      </Disclosure>
    </section>
  );
}
