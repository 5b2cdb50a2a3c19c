import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { copy } from "../../common/clipboard.js";
import type { Input } from "../input.js";
import { LinkError, shareQuery } from "./link.js";
import { addressOf } from "./open.js";

interface Shared {
  readonly input: Input;
  readonly isWhole: boolean;
  readonly message: string;
  readonly link?: string;
}

async function share(input: Input): Promise<Shared> {
  try {
    const { query, absent } = await shareQuery(input);
    const link = new URL(addressOf(query), location.href).href;
    const lead = (await copy(link)) ? "Link copied." : "Copy this link.";
    const whole = `It holds the whole model${input.data.files.length > 0 ? ", and its data" : ""}.`;
    const part = `It holds the model, but the data is too large for a link: send ${absent.join(", ")} with it.`;
    return { input, link, isWhole: absent.length === 0, message: `${lead} ${absent.length === 0 ? whole : part}` };
  } catch (error) {
    if (error instanceof LinkError) return { input, isWhole: false, message: error.message };
    throw error;
  }
}

/** The Share button, and the link that it made for as long as that matches the model. */
export function Share({ input }: { readonly input: Input }): VNode {
  const [shared, setShared] = useState<Shared>();
  return (
    <>
      <button type="button" class="button" onClick={async () => setShared(await share(input))}>
        Share
      </button>
      {shared?.input === input && (
        <div class={`notice shared ${shared.isWhole ? "good" : "warning"}`}>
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
