/** What a server answered: its host, its own words, and the HTTP status where that was an error. */
type Answer = { address: string; said: string; status?: number };

const answered = ({ address, said, status }: Answer) => `${address} answered ${status ?? "with an error"}: ${said}`;

const SHOWN_MODELS = 20;
const OTHER_HUB =
  "Check the name, set HF_ENDPOINT to a mirror, or copy a .gguf file here and set model.name to its path.";
const OTHER_LLAMA =
  "Set DESKHAND_LLAMA_MIRROR to a mirror, or put a llama-server of your own beside Deskhand or in model.llamaServer.";

export const model = {
  "model.not_chosen": ({ providers }: { providers: string[] }) =>
    'No model is set up. Run "deskhand" to choose one, or pass --model PROVIDER/NAME.\n' +
    `The providers are ${providers.join(", ")}; "--model local" needs no account.`,
  "model.no_address": ({ provider }: { provider: string }) =>
    `The provider ${provider} needs an address: set model.baseUrl or pass --base-url.`,
  "model.no_name": ({ provider }: { provider: string }) =>
    `Name the model: set model.name or pass --model ${provider}/NAME.`,
  "model.no_key": ({ label, variable }: { label: string; variable: string }) =>
    `There is no key for ${label}. Set ${variable}, or run "deskhand" and paste one in /model.`,
  "model.garbled_key": ({ label }: { label: string }) =>
    `The key for ${label} holds a line break or a non-ASCII character. Copy it again.`,

  "model.refused": answered,
  "model.busy": answered,
  "model.overflow": answered,
  "model.no_credit": (answer: Answer) => `${answered(answer)}\nThe account is out of credit.`,
  "model.quota_spent": (answer: Answer) =>
    `${answered(answer)}\nThe day's quota is spent, or the plan has none for this model.`,
  "model.key_refused": (answer: Answer) => `${answered(answer)}\nCheck the key.`,
  "model.not_found": (answer: Answer) =>
    `${answered(answer)}\nCheck the model's name and model.baseUrl, which usually ends in /v1.`,
  "model.unknown_name": ({ name, models, ...answer }: Answer & { name: string; models: string[] }) => {
    const more = models.length > SHOWN_MODELS ? ` and ${models.length - SHOWN_MODELS} more` : "";
    return (
      `${answered(answer)}\nIt has no model "${name}". It has ${models.slice(0, SHOWN_MODELS).join(", ")}${more}. ` +
      "Set model.name to one of them, or pass it to --model."
    );
  },
  "model.web_page": ({ address, said, status }: Answer) =>
    `${address} answered ${status ? `${status} ` : ""}with a web page (HTML)${said && `, "${said}"`}, not as a model's API. ` +
    "Check model.baseUrl, which usually ends in /v1. A proxy or a sign-in page may also be in the way.",
  "model.untrusted": ({ address, said }: Answer) =>
    `${address} is not trusted: ${said}\nList your company's certificate in network.certificates.`,
  "model.unreachable": ({ address, said }: Answer) =>
    `Cannot reach ${address}: ${said}. Is it running? Behind a proxy, set HTTPS_PROXY.`,
  "model.connection_lost": ({ address, said }: Answer) => `The reply from ${address} broke off: ${said}`,
  "model.long_wait": ({ cause, minutes }: { cause: string; minutes: number }) =>
    `${cause}\nIt asks to wait ${minutes} minutes. Try again then.`,

  "model.reply_unfinished": ({ said }: { said?: string }) =>
    `The model's reply broke off before its end${said ? `: ${said}` : ""}.`,
  "model.reply_filtered": ({ said }: { said: string }) =>
    `The provider's filter stopped the reply, or the model refused (${said}). Word the request differently, or use another model.`,
  "model.reply_overflowed": ({ said }: { said: string }) => `The reply did not fit in the model's context (${said}).`,
  "model.unknown_finish": ({ said }: { said: string }) =>
    `The reply ended for a reason that Deskhand does not know, "${said}", and may be incomplete.`,

  "model.no_answer": ({ seconds }: { seconds: number }) => `No answer in ${seconds} s.`,
  "model.not_downloaded": () => 'The local model is not downloaded yet. "deskhand" downloads it.',
  "model.bad_local_name": ({ name }: { name: string }) =>
    `"${name}" is neither a .gguf file nor a hub name such as OWNER/REPOSITORY:Q4_K_M.`,
  "model.no_file": ({ places }: { places: string[] }) =>
    `The model file is not at ${places.join(" or ")}. Correct model.name.`,
  "model.no_quantisation": ({ repository, wanted, files }: { repository: string; wanted: string; files: string[] }) =>
    `${repository} has no single-file GGUF for ${wanted}. It has: ${files.join(", ")}`,
  "model.hub_failed": ({ cause }: { cause: string }) => `${cause} ${OTHER_HUB}`,
  "model.download_running": ({ name }: { name: string }) =>
    `Another Deskhand is downloading ${name}. Wait until it has finished.`,
  "model.download_unreachable": ({ address, cause }: { address: string; cause: string }) =>
    `Cannot reach ${address}: ${cause}.`,
  "model.download_refused": ({ url, status }: { url: string; status: number }) => `${url} answered ${status}.`,
  "model.download_broke": ({ cause }: { cause: string }) =>
    `The download broke off: ${cause}. Start again, and it goes on from there.`,
  "model.download_damaged": ({ name }: { name: string }) =>
    `${name} arrived damaged, and was removed. Start again to download it afresh.`,
  "model.llama_misconfigured": ({ program }: { program: string }) =>
    `model.llamaServer is ${program}, but there is no such program.`,
  "model.llama_missing": () =>
    'A local model needs llama.cpp\'s llama-server. Run "deskhand setup" to install it, or get it from ' +
    "https://github.com/ggml-org/llama.cpp/releases and put it beside Deskhand or in model.llamaServer.",
  "model.llama_not_installed": ({ cause }: { cause: string }) =>
    `llama.cpp was not installed. ${cause}\n${OTHER_LLAMA}`,
  "model.llama_cannot_run": ({ said }: { said: string }) =>
    `Its llama-server does not run on this machine: ${said}\n` +
    "On Linux it needs the libraries of Ubuntu 22.04 or later, with libgomp1 and OpenSSL 3.",
  "model.llama_stopped": ({ file, said }: { file: string; said: string }) =>
    `llama-server stopped while loading ${file}. It wrote:\n${said}`,

  "model.provider": ({ label }: { label: string }) => label,
  "model.downloading": ({ name }: { name: string }) => `Downloading ${name}`,
  "model.unpacking": ({ name }: { name: string }) => `Unpacking ${name}`,
  "model.loading": ({ name }: { name: string }) => `Loading ${name}`,
  "model.other_call_mode": ({
    refused,
    used,
  }: {
    refused: "native" | "text" | "constrained";
    used: "native" | "text" | "constrained";
  }) => `The server refused ${refused} tool calls, so ${used} ones are used instead.`,
  "model.unreadable_arguments": () =>
    "The call was not run: its arguments were cut off or are not a JSON object. Send it again, in smaller pieces if it is long.",
  "model.rounded_number": ({ digits }: { digits: string }) =>
    `The call was not run: the number ${digits} would be rounded. Send it as a string.`,
};
