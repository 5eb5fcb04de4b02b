const CLICKS = { click: "Click", double: "Double-click", right: "Right-click", hover: "Hover over" };

export const browser = {
  "browser.none_installed": () =>
    "No Edge, Chrome or Chromium was found. Install one, or give its path as browser.executable in the config.",
  "browser.no_such_executable": ({ path }: { path: string }) =>
    `browser.executable is ${path}, and there is no such program.`,
  "browser.profile_in_use": () =>
    "Another run is using the kept browser profile. End it, or turn browser.keepProfile off.",
  "browser.did_not_start": ({ path, log }: { path: string; log: string }) => `${path} did not start. ${log}`,
  "browser.no_sandbox": ({ path }: { path: string }) =>
    `${path} did not start. This system cannot give it a sandbox. The user can set browser.sandbox: false.`,
  "browser.no_display": ({ path }: { path: string }) =>
    `${path} did not start. There is no display. The user can set browser.headless: true.`,
  "browser.debugging_forbidden": ({ path }: { path: string }) =>
    `${path} did not start. A policy on this PC forbids remote debugging.`,
  "browser.cannot_be_guarded": () => "This browser cannot be held to the permission rules.",

  "browser.bad_address": ({ address }: { address: string }) =>
    `"${address}" cannot be opened. Give an http, https or file address, or the path of a file.`,
  "browser.is_folder": ({ path }: { path: string }) => `${path} is a folder. Open a file in it.`,
  "browser.site_denied": ({ address }: { address: string }) => `Refused: the permission rules deny ${address}.`,
  "browser.no_page": () => "No page is open. Use open first.",
  "browser.no_such_tab": ({ id, tabs }: { id: number; tabs: number[] }) =>
    `There is no tab ${id}. The tabs are: ${tabs.join(", ")}.`,
  "browser.page_changed": () => "The page has changed meanwhile. Take a new snapshot.",
  "browser.page_unresponsive": () => "The page stopped responding, so its tab was closed.",
  "browser.action_failed": ({ reason, steps }: { reason: string; steps: string[] }) => [reason, ...steps].join("\n  "),
  "browser.text_never_came": ({ text, seconds }: { text: string; seconds: number }) =>
    `"${text}" is not there after ${seconds} s.`,
  "browser.text_never_left": ({ text, seconds }: { text: string; seconds: number }) =>
    `"${text}" is still there after ${seconds} s.`,

  "browser.no_target": () => "Give the element's ref from the snapshot, or its name.",
  "browser.stale_ref": ({ ref }: { ref: string }) => `${ref} is not on the page now. Take a new snapshot.`,
  "browser.no_such_name": ({ name }: { name: string }) =>
    `Nothing visible is named "${name}". Take a snapshot, and use a ref.`,
  "browser.ambiguous_name": ({ name, count, candidates }: { name: string; count: number; candidates: string[] }) =>
    `${count} elements match "${name}": ${candidates.join(", ")}. Use a ref.`,
  "browser.not_a_list": () => "That is not a <select> list. Click it, then click the option.",
  "browser.no_such_option": ({ option, options }: { option: string; options: string }) =>
    `There is no option "${option}". There are: ${options}`,
  "browser.fetch_local_file": () => "fetch is for http and https addresses. Read a local file with files__read.",
  "browser.fetch_failed": ({ address, cause }: { address: string; cause: string }) =>
    `Could not fetch ${address}: ${cause}`,
  "browser.too_many_redirects": ({ limit }: { limit: number }) => `it redirects more than ${limit} times.`,
  "browser.page_too_large": ({ megabytes }: { megabytes: number }) => `it is over the limit of ${megabytes} MB.`,
  "browser.page_too_deep": ({ limit }: { limit: number }) =>
    `its elements are nested over ${limit} deep. Try browser__open.`,
  "browser.not_text": ({ type }: { type: string }) => `it is ${type}, not text. Download it with a command.`,

  // What the user is asked to allow
  "browser.ask_read_file": () => "Read a file in the browser",
  "browser.ask_use": ({ site }: { site: string }) => `Use the browser on ${site === "file" ? "a local file" : site}`,
  "browser.ask_fetch": ({ site }: { site: string }) => `Fetch a page from ${site}`,
  "browser.ask_open": () => "Open",
  "browser.ask_read_page": () => "Read the page",
  "browser.ask_screenshot": () => "Take a screenshot",
  "browser.ask_read_console": () => "Read the console",
  "browser.ask_click": ({
    way,
    label,
    acceptsDialog,
  }: {
    way: keyof typeof CLICKS;
    label: string;
    acceptsDialog: boolean;
  }) => `${CLICKS[way]} ${label}${acceptsDialog ? ", and accept its dialog" : ""}`,
  "browser.ask_type": ({ text, label, submit }: { text: string; label: string; submit?: boolean }) =>
    `Type ${JSON.stringify(text)} into ${label}${submit ? ", then Enter" : ""}`,
  "browser.ask_choose": ({ value, label }: { value: string | string[]; label: string }) =>
    `Choose ${JSON.stringify(value)} in ${label}`,
  "browser.ask_press": ({ keys, acceptsDialog }: { keys: string; acceptsDialog: boolean }) =>
    `Press ${keys}${acceptsDialog ? ", and accept the dialog" : ""}`,
  "browser.ask_go_back": () => "Go back",

  "browser.waiting": ({ text }: { text: string }) => `Waiting for "${text}"`,
};
