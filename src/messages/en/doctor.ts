import { plural } from "../words.ts";

const STATUSES = { ok: "ok", warn: "warn", fail: "FAIL" };

/** The lines of `deskhand doctor`. A finding's name and status are the values that `--json` gives. */
export const doctor = {
  "doctor.status": ({ status }: { status: keyof typeof STATUSES }) => STATUSES[status],
  "doctor.name": ({ name }: { name: string }) => name,
  "doctor.fix": ({ next }: { next: string }) => `Fix: ${next}`,
  "doctor.failed": ({ names }: { names: string[] }) => `Failed: ${names.join(", ")}.`,
  "doctor.ready": () => "Deskhand is ready.",

  "doctor.fix_home": () => "Free some space, or set DESKHAND_HOME to a folder on a local disk that you can write to.",
  "doctor.databases_checked": ({ count }: { count: number }) =>
    count > 0 ? `${plural(count, "file")} checked` : "None yet",
  "doctor.config_valid": () => "Valid",
  "doctor.fix_config": () => "Correct that, and run doctor again to check the model, the shell and the servers.",
  "doctor.untrusted": ({ files }: { files: string[] }) =>
    `Settings in ${files.join(" and ")} are ignored, since they are not trusted.`,
  "doctor.fix_untrusted": () => 'Run "deskhand trust" to read and accept them.',
  "doctor.fix_executable": () =>
    "If antivirus or AppLocker blocks what Deskhand unpacks, use the folder build. Otherwise copy Deskhand again.",
  "doctor.fix_installation": () => "Install Deskhand again, with its optional dependencies.",
  "doctor.shell_answered": ({ shell, said }: { shell: string; said: string }) =>
    `${shell} answered "echo ready" with "${said}".`,
  "doctor.fix_shell": () => "Set shell.program in the config to a shell that you may run here.",
  "doctor.fix_git": () => "Install git and put it on PATH. Only the git tools need it.",
  "doctor.vision_works": () => "Pictures, template matching, and OCR in English and Chinese",
  "doctor.tools": ({ count }: { count: number }) => plural(count, "tool"),
  "doctor.fix_server": ({ name }: { name: string }) =>
    `Correct its entry under mcpServers, or run "deskhand mcp remove ${name}".`,
  "doctor.fix_browser": () => "Only the browser tools need one.",

  "doctor.model_answers": ({ id }: { id: string }) => `${id} answers`,
  "doctor.fix_model": () => 'Correct the model section of the config, or run "deskhand setup".',
  "doctor.tool_call_mode": ({ mode, isInUse, fault }: { mode: string; isInUse: boolean; fault?: string }) =>
    `${mode}${isInUse ? " (in use)" : ""}: ${fault ?? "works"}`,
  "doctor.no_call": () => "the model made no call",
  "doctor.wrong_arguments": () => "the call's arguments were wrong",
  "doctor.result_unused": () => "the model made the call, but did not use its result",
  "doctor.fix_tool_calls": ({ mode }: { mode?: string }) =>
    mode ? `Set model.toolCalls to ${mode}.` : 'Choose another model with "deskhand setup".',
  "doctor.speed": ({ reads, writes }: { reads: string; writes: string }) =>
    `Reads ${reads} and writes ${writes} tokens a second`,
  "doctor.speed_unknown": () => "Not measured: the server streamed or counted no tokens",
  "doctor.fix_speed": () => "Close other programs, or choose a smaller model.",
  "doctor.instructions_unknown": () => "This build does not say which vector instructions it uses",
  "doctor.instructions_used": ({ names }: { names: string[] }) =>
    `Uses ${names.join(", ") || "no vector instructions"}`,
  "doctor.instructions_unused": ({ names }: { names: string[] }) =>
    `This build does not use the CPU's ${names.join(", ")}, which can make it ten times slower.`,
  "doctor.fix_instructions": () =>
    'Run "deskhand setup", choose the local model, and download llama.cpp\'s own build. Remove model.llamaServer first, if it is set.',
};
