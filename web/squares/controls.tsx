// Small controls that several parts of the page use.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "./session.js";
import type { Solver } from "./solver/use-solver.js";

const ICONS = {
  undo: "M8 4 4 8l4 4M4 8h8a4 4 0 0 1 0 8H9",
  redo: "m12 4 4 4-4 4m4-4H8a4 4 0 0 0 0 8h3",
  zoomIn: "M9 3a6 6 0 1 0 .01 0M13.5 13.5 17 17M6.5 9h5M9 6.5v5",
  zoomOut: "M9 3a6 6 0 1 0 .01 0M13.5 13.5 17 17M6.5 9h5",
  close: "m5 5 10 10m0-10L5 15",
  previous: "m12 4-6 6 6 6",
  rename: "m4 16 .8-3.5L13.5 4l2.6 2.6-8.6 8.6zM11.8 5.7l2.6 2.6",
  delete: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
};

interface IconButtonProps {
  readonly icon: keyof typeof ICONS;
  readonly label: string;
  readonly onClick: () => void;
  /** The button keeps the focus, which a disabled one would lose. */
  readonly isOff?: boolean;
}

export function IconButton({ icon, label, onClick, isOff = false }: IconButtonProps): VNode {
  return (
    <button
      type="button"
      class="button quiet squares-icon"
      title={label}
      aria-label={label}
      aria-disabled={isOff}
      onClick={isOff ? undefined : onClick}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

interface ButtonProps {
  readonly onClick: () => void;
  readonly look?: "primary" | "quiet";
  readonly isPressed?: boolean;
  /** As for an `IconButton`. */
  readonly isOff?: boolean;
  readonly label?: string;
  readonly children: ComponentChildren;
}

export function Button({ onClick, look, isPressed, isOff, label, children }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={`button ${look ?? ""}`}
      aria-pressed={isPressed}
      aria-disabled={isOff}
      aria-label={label}
      onClick={isOff ? undefined : onClick}
    >
      {children}
    </button>
  );
}

export function HistoryButtons({ session }: { readonly session: Session }): VNode {
  return (
    <>
      <IconButton icon="undo" label="Undo" onClick={() => session.travel("undo")} isOff={!session.canTravel("undo")} />
      <IconButton icon="redo" label="Redo" onClick={() => session.travel("redo")} isOff={!session.canTravel("redo")} />
    </>
  );
}

/** What the solver is doing, with a way to stop it; or why it failed. */
export function SolverStatus({ solver, doing }: { readonly solver: Solver; readonly doing: string }): VNode | null {
  if (solver.error) return <Fault>{solver.error}</Fault>;
  if (!solver.running) return null;
  return (
    <div class="squares-row squares-busy">
      <span class="muted">{doing}…</span>
      <Button onClick={solver.stop}>Stop</Button>
    </div>
  );
}

export function Fault({ children }: { readonly children: ComponentChildren }): VNode {
  return (
    <div class="notice danger" role="alert">
      {children}
    </div>
  );
}

interface CheckboxProps {
  readonly isChecked: boolean;
  readonly onChange: (isChecked: boolean) => void;
  readonly children: ComponentChildren;
}

export function Checkbox({ isChecked, onChange, children }: CheckboxProps): VNode {
  return (
    <label class="squares-checkbox">
      <input type="checkbox" checked={isChecked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}

interface NumberFieldProps {
  readonly label: string;
  readonly value: number | undefined;
  readonly min: number;
  readonly max: number;
  /** Hears only whole numbers within the bounds. The browser tells the user about any other. */
  readonly onChange: (value: number) => void;
}

export function NumberField({ label, value, min, max, onChange }: NumberFieldProps): VNode {
  // Bound to `value` on every rendering, the field would lose what is being typed whenever the solver reports.
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current) field.current.value = String(value ?? "");
  }, [value]);
  return (
    <label class="squares-label">
      {label}
      <input
        ref={field}
        class="field"
        type="number"
        inputMode="numeric"
        required={value !== undefined}
        min={min}
        max={max}
        onChange={({ currentTarget: input }) => input.reportValidity() && input.value && onChange(input.valueAsNumber)}
      />
    </label>
  );
}

/** Its content is rendered only while it is open. */
export function Fold({ title, children }: { readonly title: string; readonly children: ComponentChildren }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="squares-fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <div class="squares-stack">{children}</div>}
    </details>
  );
}
