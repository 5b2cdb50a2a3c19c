import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { copy } from "../../common/clipboard.js";
import { LinkError, shareQuery } from "./link.js";
import { addressOf } from "./open.js";

interface Shared {
  readonly text: string;
  readonly message: string;
  readonly link?: string;
}

async function share(text: string): Promise<Shared> {
  try {
    const link = new URL(addressOf(await shareQuery(text)), location.href).href;
    const lead = (await copy(link)) ? "Link copied." : "Copy this link.";
    return { text, link, message: `${lead} It holds the whole model.` };
  } catch (error) {
    if (error instanceof LinkError) return { text, message: error.message };
    throw error;
  }
}

/** The Share button, and the link that it made for as long as that matches the text. */
export function Share({ text }: { readonly text: string }): VNode {
  const [shared, setShared] = useState<Shared>();
  return (
    <>
      <button type="button" class="button" onClick={async () => setShared(await share(text))}>
        Share
      </button>
      {shared?.text === text && (
        <div class={`notice shared ${shared.link ? "good" : "warning"}`}>
          <p role="status">{shared.message}</p>
          {shared.link && (
            <input
              class="field"
              aria-label="Link to this model"
              readOnly
              value={shared.link}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
          )}
        </div>
      )}
    </>
  );
}
