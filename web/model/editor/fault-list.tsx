import type { VNode } from "preact";
import { Message } from "../message.js";
import type { Fault } from "../solver/messages.js";

interface Props {
  readonly faults: readonly Fault[];
  readonly onChoose: (fault: Fault) => void;
}

export function FaultList({ faults, onChoose }: Props): VNode {
  return (
    <div class="faults" aria-live="polite">
      {faults.map((fault, index) => (
        <p key={index} class={`notice ${fault.severity === "error" ? "danger" : "warning"}`}>
          <button type="button" class="link" onClick={() => onChoose(fault)}>
            {fault.severity === "error" ? "Error" : "Warning"} in {fault.place}
          </button>
          {fault.file === undefined ? ": " : <br />}
          <Message text={fault.message} />
        </p>
      ))}
    </div>
  );
}
