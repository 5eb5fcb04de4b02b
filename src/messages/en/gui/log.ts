/** The log's lines for a person. `notation` is data, such as `click button "Save"`, which English shows as it is. */
export const log = {
  "gui.action": ({ notation }: { notation: string }) => notation,
  "gui.wait": ({ awaited }: { awaited: string }) => awaited,
  "gui.waiting_for": ({ awaited }: { awaited: string }) => `waiting for ${awaited}`,
  "gui.status": ({ status }: { status: string }) => status,
  "gui.with_note": ({ earlier, next }: { earlier: string; next: string }) => `${earlier} ${next}`,
  "gui.press": ({ what, element, window }: { what: string; element?: string; window?: string }) =>
    `${what}${element ? ` on ${element}` : ""}${window ? ` in “${window}”` : ""}`,
  "gui.type_whole_text": ({ text, into }: { text: string; into?: string }) =>
    `type “${text}”${into ? ` in ${into}` : ""}`,
  "gui.set_whole_text": ({ target, text }: { target: string; text: string }) => `set ${target} to “${text}”`,
  "gui.expectation": ({ wanted, seconds, failOn }: { wanted: string; seconds?: number; failOn?: string }) =>
    [wanted, seconds !== undefined && `within ${seconds} s`, failOn && `failing at once on ${failOn}`]
      .filter(Boolean)
      .join(", "),
};
