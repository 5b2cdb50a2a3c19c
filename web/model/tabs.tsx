import type { ComponentChildren, VNode } from "preact";

interface Props<Name extends string> {
  readonly names: readonly Name[];
  readonly chosen: Name;
  readonly onChoose: (name: Name) => void;
  /** The chosen tab's panel. */
  readonly children: ComponentChildren;
}

export function Tabs<Name extends string>({ names, chosen, onChoose, children }: Props<Name>): VNode {
  const position = names.indexOf(chosen);
  function move(event: KeyboardEvent): void {
    const targets: Record<string, number> = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: -1 };
    if (!(event.key in targets) || event.altKey) return;
    event.preventDefault();
    const target = (targets[event.key] + names.length) % names.length;
    onChoose(names[target]);
    document.getElementById(`tab-${target}`)?.focus();
  }
  return (
    <>
      <div class="tabs" role="tablist" aria-label="Views of the model" onKeyDown={move}>
        {names.map((name, index) => (
          <button
            key={name}
            id={`tab-${index}`}
            type="button"
            role="tab"
            aria-selected={name === chosen}
            tabIndex={name === chosen ? 0 : -1}
            onClick={() => onChoose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div class="tab-panel" role="tabpanel" aria-labelledby={`tab-${position}`}>
        {children}
      </div>
    </>
  );
}
