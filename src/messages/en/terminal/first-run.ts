const IF_EMPTY = { stored: "Leave it empty to keep the stored one.", none: "Leave it empty for none." };

export const firstRun = {
  "terminal.untrusted_settings": ({ files }: { files: string[] }) =>
    `These settings in ${files.join(" and ")} can start programs, allow tools or redirect the model:`,
  "terminal.ask_trust": () => "Trust this project's settings?",
  "terminal.about_trust": () => "Once you trust them, you are asked again only when they change.",
  "terminal.do_not_trust": () => "No, go on without them",
  "terminal.trust": () => "Yes, trust them",

  "terminal.which_provider": () => "Which model should Deskhand use?",
  "terminal.about_local": ({ name, download, memory }: { name: string; download: string; memory: string }) =>
    `The local one (${name}) needs no account: ${download} download, ${memory} of memory.`,
  "terminal.which_local_model": () => "Which local model?",
  "terminal.about_local_name": () => "A Hugging Face repository, which is downloaded now, or the path of a .gguf file.",
  "terminal.required": () => "This is required.",
  "terminal.server_address": () => "The server's address",
  "terminal.about_address": () => "It usually ends in /v1.",
  "terminal.key_from_variable": ({ variable }: { variable: string }) => `Using the key in ${variable}.`,
  "terminal.paste_key": () => "Paste your API key",
  "terminal.about_key": ({ home, ifEmpty }: { home: string; ifEmpty?: "stored" | "none" }) =>
    `It is stored in ${home}, for this user only. ${ifEmpty ? IF_EMPTY[ifEmpty] : ""}`,
  "terminal.bad_key": () => "A key has no spaces or non-ASCII characters.",
  "terminal.listing_models": () => "Asking for the list of models",
  "terminal.model_name": () => "The model's name",
  "terminal.which_model": () => "Which of its models?",
  "terminal.other_name": () => "Type another name",
  "terminal.testing_connection": () => "Testing the connection",
  "terminal.model_answers": ({ model }: { model: string }) => `${model} answers.`,

  "terminal.which_llama": () => "Which llama.cpp?",
  "terminal.offer_llama": () => "A local model needs llama.cpp. Install it now?",
  "terminal.slow_llama": () => "Some builds, such as conda-forge's, are ten times slower than llama.cpp's own.",
  "terminal.llama_source": ({ url }: { url: string }) => `From ${url}`,
  "terminal.keep_llama": ({ folder }: { folder: string }) => `Keep the one in ${folder}`,
  "terminal.run_installer": ({ command }: { command: string }) => `Run ${command}`,
  "terminal.download_llama": ({ size }: { size?: string }) =>
    `Download llama.cpp's own build${size ? ` (${size})` : ""}`,
  "terminal.downloading_llama": () => "Downloading llama.cpp",
  "terminal.llama_installed": ({ folder }: { folder: string }) => `llama.cpp is in ${folder}.`,
};
