import { plural } from "../../words.ts";

export const commands = {
  "terminal.no_such_command": ({ name }: { name: string }) => `There is no command /${name}. /help lists them.`,
  "terminal.flow_usage": () => "Usage: /flow save NAME",

  // /help
  "terminal.keys": () => "Keys",
  "terminal.key_send": () => "Send. While the agent works, queue for its next step",
  "terminal.key_new_line": () => "New line; also Alt+Enter, or \\ and then Enter",
  "terminal.key_stop": () => "Stop the agent. Twice, when it is idle: /rewind",
  "terminal.key_search": () => "Search earlier messages",
  "terminal.key_editor": () => "Write the message in $EDITOR",
  "terminal.key_mode": () => "Ask first, accept edits, or plan read-only; also Alt+M",
  "terminal.key_unfold": () => "Show the latest result or reasoning in full; again for the one before",
  "terminal.arrow_keys": () => "Up, Down",
  "terminal.mention": () => "@path",
  "terminal.key_mention": () => "Attach a file or an MCP resource. An image needs only its path",
  "terminal.shell_line": () => "!command",
  "terminal.key_shell": () => "Run a command yourself; the model sees its output",
  "terminal.key_clear": () => "Clear the draft or stop the agent; twice to quit",
  "terminal.commands": () => "Commands",
  "terminal.about_help": () => "Keys and commands",
  "terminal.about_model": () => "Choose a model, or switch for now with /model NAME",
  "terminal.about_new": () => "Start a new session",
  "terminal.about_resume": () => "Go on with an earlier session",
  "terminal.about_compact": () => "Summarise the conversation to free context",
  "terminal.about_undo": () => "Take back the last turn's file changes",
  "terminal.about_redo": () => "Make again what /undo took back",
  "terminal.about_rewind": () => "Go back to an earlier message: files, conversation or both",
  "terminal.about_jobs": () => "The commands that run in the background",
  "terminal.about_background": () => "Let the running command go on in the background",
  "terminal.about_diff": () => "What this session changed in files",
  "terminal.about_tools": () => "The tools of each server",
  "terminal.about_mcp": () => "Servers, with their resources and prompts",
  "terminal.about_permissions": () => "The rules in force; forget one",
  "terminal.about_init": () => "Write AGENTS.md for this project",
  "terminal.about_board": () => "Open the task board",
  "terminal.about_flow": () => "/flow save NAME keeps this session's desktop actions",
  "terminal.about_quit": () => "Leave",
  "terminal.about_prompt": ({ server }: { server: string }) => `A prompt of ${server}`,

  // /model, /new, /resume, /diff and /board
  "terminal.model_switched": ({ model }: { model: string }) => `The model is now ${model}.`,
  "terminal.new_session": () => "Started a new session.",
  "terminal.which_session": () => "Resume which session?",
  "terminal.no_other_session": () => "This project has no other session.",
  "terminal.no_changes": () => "This session has changed no file.",
  "terminal.board_opened": () => "Opened the board:",
  "terminal.board_address": () => "Open the board in a browser:",

  // /jobs
  "terminal.job_detail": ({ id, seconds }: { id: string; seconds: number }) => `id ${id}, ${seconds} s`,
  "terminal.no_jobs": () => "No command is running in the background.",
  "terminal.jobs": () => "Running in the background",
  "terminal.show_output": () => "Show its new output",
  "terminal.stop_job": () => "Stop it",

  // /tools and /mcp
  "terminal.loaded_when_needed": () => "loaded when needed",
  "terminal.servers": () => "MCP servers",
  "terminal.server_state": ({ state }: { state: "not started" | "running" | "failed" }) => state,
  "terminal.built_in": () => "built in",
  "terminal.tool_count": ({ count }: { count: number }) => plural(count, "tool"),
  "terminal.resource_count": ({ count, server }: { count: number; server: string }) =>
    `${plural(count, "resource")} (@${server}:)`,
  "terminal.prompt_count": ({ count, server }: { count: number; server: string }) =>
    `${plural(count, "prompt")} (/${server}:)`,
  "terminal.add_server": () => 'Add one with "deskhand mcp add", and then start /new.',

  // /permissions
  "terminal.permissions": () => "Permissions",
  "terminal.rule_kind": ({ kind }: { kind: "always" | "for now" | "allow" | "deny" }) => kind,
  "terminal.always_allowed": () => "reading inside the project, commands that only look, and the board",
  "terminal.offer_to_forget": () => 'Forget a rule that you gave with "always"?',
  "terminal.keep_rules": () => "Keep them all",
  "terminal.forgot": ({ rule }: { rule: string }) => `Forgot ${rule}.`,

  // /rewind
  "terminal.no_turns": () => "There is no turn to go back to.",
  "terminal.which_turn": () => "Go back to before which message?",
  "terminal.turn_files": ({ files }: { files: string[] }) =>
    files.length > 0 ? `${plural(files.length, "file")}: ${files.join(", ")}` : "no changes",
  "terminal.what_goes_back": () => "What goes back?",
  "terminal.files_and_conversation": () => "Files and conversation",
  "terminal.files_only": () => "Files only",
  "terminal.conversation_only": () => "Conversation only",
};
