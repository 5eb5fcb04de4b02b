import { plural } from "../words.ts";

type Named = { name: string };
type Caused = { name: string; cause: string };

export const agent = {
  "agent.nothing_to_compact": () => "There is nothing to compact yet.",
  "agent.interrupted": () => "Interrupted.",
  "agent.stopped": ({ reason }: { reason: string }) => reason,
  "agent.step_limit": ({ steps }: { steps: number }) =>
    `Stopped: the limit of ${steps} steps was reached. Raise it with --max-steps.`,
  "agent.token_limit": ({ tokens }: { tokens: number }) =>
    `Stopped: the limit of ${tokens} tokens was reached. Raise it with --max-tokens.`,
  "agent.time_limit": ({ minutes }: { minutes: number }) =>
    `Stopped: the limit of ${minutes} minutes was reached. Raise it with --max-minutes.`,
  "agent.repeats": ({ times }: { times: number }) =>
    `Stopped: the model repeated the same call ${times} times with the same result.`,
  "agent.no_answer": ({ times }: { times: number }) =>
    `The model gave no answer in ${times} replies. Try again, or choose a stronger model.`,
  "agent.only_announced": ({ times, said }: { times: number; said: string }) =>
    `In ${times} replies the model only said what it would do: "${said}" Run "deskhand doctor" to test its tool calls.`,
  "agent.check_failed": ({ command, attempts, output }: { command: string; attempts: number; output: string }) =>
    `The check \`${command}\` still failed after ${plural(attempts, "attempt")}.\n${output}`,
  "agent.script_failed": ({ reason, isAsBefore }: { reason: string; isAsBefore: boolean }) =>
    `The model wrote no script that does the job. ${reason} ${isAsBefore ? "The files are as they were." : "Not all of it could be taken back, so look at the files."}`,

  "agent.no_tool": ({ name, hint }: { name: string; hint: string }) => `There is no tool ${name}. ${hint}`,
  "agent.call_not_run": ({ reason }: { reason: string }) => reason,
  "agent.no_server": ({ name }: Named) => `There is no MCP server "${name}".`,
  "agent.no_server_to_load": ({ name, known }: { name: string; known: string[] }) =>
    `There is no server "${name}". Choose from: ${known.join(", ")}.`,
  "agent.server_denied": ({ name }: Named) => `Refused: a rule denies ${name}.`,
  "agent.server_not_started": ({ name, cause }: Caused) => `The MCP server "${name}" did not start: ${cause}`,
  "agent.server_stopped": ({ name, cause }: Caused) => `The MCP server "${name}" stopped: ${cause}`,

  "agent.cannot_save": ({ cause }: { cause: string }) =>
    `Cannot save the session (${cause}). Free some space, or set DESKHAND_HOME to a folder you can write.`,
  "agent.session_open": ({ id }: { id: string }) =>
    `The session ${id} is open in another Deskhand. Close it there first.`,
  "agent.no_sessions": ({ project }: { project: string }) => `There is no session to resume in ${project}.`,
  "agent.no_such_session": ({ id, latest }: { id: string; latest: string[] }) =>
    `There is no session "${id}" in this project. The latest are: ${latest.join(", ")}`,
  "agent.several_sessions": ({ id, latest }: { id: string; latest: string[] }) =>
    `"${id}" begins several sessions. The latest are: ${latest.join(", ")}`,
  "agent.session_elsewhere": ({ id, project }: { id: string; project: string }) =>
    `The session ${id} belongs to ${project}. Resume it from that folder.`,

  "agent.guide_leaves_project": () => "it links out of the project",
  "agent.guide_hidden": () => "it links to a file that may not be read",
  "agent.guide_too_large": () => "it is over the limit of 1 MB",
  "agent.skill_not_markdown": () => "it links to a file that is not Markdown.",
  "agent.skill_empty": () => "it is empty.",

  "agent.rewound": () => "The conversation is back at the start of that turn.",
  "agent.call_held": () => "Not run: the user sent a message first. Read it, and make the call again if it still fits.",
  "agent.no_task_to_delegate": () =>
    "delegate takes task: the whole task as text, since the sub-agent sees nothing else.",
  "agent.delegate_denied": () => "Refused: delegating is not allowed here. Do the task yourself.",
  "agent.hook_failed": ({ event, command, cause }: { event: string; command: string; cause: string }) =>
    `The ${event} hook \`${command}\` failed, and is passed over: ${cause}`,
  "agent.hook_timed_out": ({ seconds }: { seconds: number }) => `it took over ${seconds} s. Give it a longer timeout.`,
  "agent.hook_gave_no_reason": () => "it gave no reason.",
  "agent.hook_stopped": () => "Stopped by a hook.",
  "agent.hook_blocked": ({ reason }: { reason: string }) => `Refused by the user's hook: ${reason}`,
  "agent.hook_blocked_prompt": ({ reason }: { reason: string }) => `A hook kept the message from the model: ${reason}`,
  "agent.hook_says": ({ text }: { text: string }) => `A hook says: ${text}`,
  "agent.hook_never_content": ({ times, reason }: { times: number; reason: string }) =>
    `A hook still objected after ${times} answers: ${reason}`,

  "agent.hook_exited": ({ code }: { code: number | null }) => `exit code ${code}.`,
  "agent.hook_bad_answer": ({ said }: { said: string; faults: { key: string; problem: string }[] }) => said,
  "agent.hook_wants_approval": ({ name }: { name: string }) => `Call ${name}, which a hook wants confirmed`,
  "agent.call_title": ({ name }: { name: string }) => `Call ${name}`,
  "agent.call_progress": ({ progress, total }: { progress: number; total?: number }) =>
    `${progress} of ${total ?? "?"}`,

  // Warnings and progress
  "agent.compacting": () => "Compacting the conversation",
  "agent.guide_cut": ({ path, limit }: { path: string; limit: number }) =>
    `${path} is cut to ${limit} characters. Shorten it.`,
  "agent.guide_left_out": ({ path, cause }: { path: string; cause: string }) => `${path} is left out: ${cause}.`,
  "agent.skill_skipped": ({ path, cause }: { path: string; cause: string }) => `Skipped the skill ${path}: ${cause}`,
  "agent.command_skipped": ({ path, cause }: { path: string; cause: string }) =>
    `Skipped the command ${path}: ${cause}`,
  "agent.board_unreadable": ({ cause }: { cause: string }) => `The board could not be read: ${cause}`,
  "agent.prompt_too_long": () => "The prompt is too long for the model. It gets the two ends, and the whole in a file.",
  "agent.prompt_may_be_cut": ({ counted, estimated }: { counted: number; estimated: number }) =>
    `The server counted ${counted} tokens of about ${estimated}, so it may be cutting the prompt. ` +
    "Raise its context length (OLLAMA_CONTEXT_LENGTH for Ollama), or set model.contextWindow to the real size.",
  "agent.answer_cut_off": () =>
    "The answer was cut off at the model's output limit. Raise model.maxOutputTokens, or ask it to go on.",
  "agent.asked_again": ({ isEmpty }: { isEmpty: boolean }) =>
    `The model ${isEmpty ? "gave no answer" : "only said what it would do"}, and is asked again.`,
  "agent.repeating": ({ times }: { times: number }) =>
    `The model has made the same calls ${times} times, with the same results.`,

  // Why a call failed. The model reads these too.
  "agent.turn_stopped_first": () => "Not run: the turn was stopped first.",
  "agent.call_cut_off": () =>
    "The call was not run: it was cut off before its end. Send it again, in smaller pieces if it is long.",
  "agent.delegate_unfinished": ({ reason }: { reason: string }) => `The sub-agent did not finish. ${reason}`,
  "agent.system_change_unasked": () =>
    "The user did not ask to change the system. Use what is here, or say what is missing.",
  "agent.test_protected": ({ file }: { file: string }) =>
    `${file} is a test, and the tests are right. Change the code that it tests.`,
  "agent.not_text": ({ file }: { file: string }) =>
    `${file} would not be a text file, and only text can be written. Use a command.`,
  "agent.would_lose_rest": ({ file }: { file: string }) =>
    `That would lose the rest of ${file}. Write the complete file, old lines and new. It now holds:`,
  "agent.script_crashed": () => "The script failed.",
  "agent.script_made_nothing": ({ file }: { file: string }) => `The script ran, but there is still no ${file}.`,
  "agent.script_misnamed": () => "The script lost files, or gave them other names or folders than were asked.",
};
