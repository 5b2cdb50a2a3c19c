import type { VNode } from "preact";
import type { Fault } from "../solver/messages.js";

interface Props {
  readonly faults: readonly Fault[];
  readonly onChoose: (fault: Fault) => void;
}

/** A message with what stands in backquotes set as code. */
export function Message({ text }: { readonly text: string }): VNode {
  return (
    <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>
  );
}

export function FaultList({ faults, onChoose }: Props): VNode {
  return (
    <div class="faults" aria-live="polite">
      {faults.map((fault) => (
        <p key={fault.severity + fault.offset} class={`notice ${fault.severity === "error" ? "danger" : "warning"}`}>
          <button type="button" class="fault-place" onClick={() => onChoose(fault)}>
            {fault.severity === "error" ? "Error" : "Warning"} in line {fault.line}
          </button>
          : <Message text={fault.message} />
        </p>
      ))}
    </div>
  );
}
