type Mode = "ask" | "edits" | "plan";

export const acp = {
  // Requests that cannot be met
  "acp.session_not_open": ({ id }: { id: string }) => `The session "${id}" is not open. Load it, or start a new one.`,
  "acp.bad_folder": ({ cwd }: { cwd: string }) =>
    `The session's folder, ${cwd}, must be the absolute path of a folder that exists.`,
  "acp.bad_cursor": () => "That cursor did not come from this agent. List the sessions from the start.",
  "acp.no_such_mode": ({ mode, known }: { mode: string; known: string[] }) =>
    `There is no mode "${mode}". The modes are: ${known.join(", ")}.`,
  "acp.no_such_option": ({ id }: { id: string }) => `There is no option "${id}". The only one is mode.`,
  "acp.empty_prompt": () => "The message is empty.",
  "acp.no_audio": () => "Deskhand takes no audio. Send text, files or images.",
  "acp.too_large": ({ limit }: { limit: number }) =>
    `The editor sent a message over the limit of ${limit} bytes. Start the agent again, and attach less.`,
  "acp.missing_arguments": ({ name, hint }: { name: string; hint: string }) => `Usage: /${name} ${hint}`,
  "acp.unsaved": ({ name }: { name: string }) =>
    `${name} has unsaved changes in the editor, so nothing was changed. Save or discard them first.`,
  "acp.no_forms": () => "this editor shows no forms",

  // Notices
  "acp.untrusted": ({ files }: { files: string[] }) =>
    `Settings in ${files.join(" and ")} are ignored until you run "deskhand trust" in the project and start a new session.`,
  "acp.retrying": ({ reason, seconds }: { reason: string; seconds: number }) =>
    `${reason} Starting the reply again in ${seconds} s.`,
  "acp.compacted": ({ before, after }: { before: number; after: number }) =>
    `Compacted the conversation from ${before} to ${after} tokens.`,
  "acp.question_failed": ({ server, cause }: { server: string; cause: string }) =>
    `A question of ${server} went unanswered: ${cause}`,
  "acp.no_changes": () => "This session has changed no file.",
  "acp.model_is": ({ model }: { model: string }) => `The model is ${model}.`,
  "acp.only_an_image": () => "See the image.",

  // Labels
  "acp.choose_model": () => "Choose a model",
  "acp.allow_once": () => "Allow once",
  "acp.allow_always": ({ rules }: { rules: string[] }) => `Always allow ${rules.join(", ")} in this project`,
  "acp.refuse": () => "Refuse",
  "acp.server_asks": ({ server, message }: { server: string; message: string }) => `${server} asks: ${message}`,
  "acp.blocked_task": ({ title, reason }: { title: string; reason: string | null }) =>
    `${title} (blocked${reason ? `: ${reason}` : ""})`,
  "acp.mode_option": () => "Mode",
  "acp.mode_name": ({ mode }: { mode: Mode }) => ({ ask: "Ask", edits: "Accept edits", plan: "Plan" })[mode],
  "acp.about_mode": ({ mode }: { mode: Mode }) =>
    ({
      ask: "Asks before an edit or a command that no rule allows",
      edits: "Edits the project's files without asking",
      plan: "Reads and proposes a plan, and changes nothing",
    })[mode],
  "acp.about_compact": () => "Summarise the conversation to free context",
  "acp.about_undo": () => "Take back the last turn's file changes",
  "acp.about_redo": () => "Make again what /undo took back",
  "acp.about_diff": () => "What this session changed in files",
  "acp.about_model": () => "Show the model, or switch it for this session",
  "acp.about_init": () => "Write AGENTS.md for this project",
  "acp.arguments_hint": () => "arguments",
};
