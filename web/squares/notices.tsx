// What the page has to tell. It floats over the site's header, so that its coming and going moves no control.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, IconButton } from "./controls.js";
import type { Notice, Session } from "./session.js";

const UNSAVED: Notice = {
  text:
    "This browser’s storage is full or switched off, so a reload will lose your work. " +
    "Delete a game under Open to make room, or keep the link that Share gives.",
  isFault: true,
};

export function Notices({ session, isSaved }: { readonly session: Session; readonly isSaved: boolean }): VNode {
  const [isWarned, setWarned] = useState(false);
  useLayoutEffect(() => setWarned(false), [isSaved]);
  return (
    <div class="squares-notices">
      {session.notice && <Toast {...session.notice} onDismiss={session.dismissNotice} />}
      {!isSaved && !isWarned && <Toast {...UNSAVED} onDismiss={() => setWarned(true)} />}
    </div>
  );
}

function Toast({ text, isFault, remedy, onDismiss }: Notice & { readonly onDismiss: () => void }): VNode {
  return (
    <div class={`notice squares-row ${isFault ? "danger" : ""}`} role="alert">
      <p>{text}</p>
      {remedy && <Button onClick={remedy.take}>{remedy.label}</Button>}
      <IconButton icon="close" label="Dismiss" onClick={onDismiss} />
    </div>
  );
}
