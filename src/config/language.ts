// Settles which language a person reads, and where. `--help` runs this too, so it loads no sentences for English.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Channel } from "../messages/in-use.ts";
import { LANGUAGES, type Language, languageNamed } from "../messages/languages.ts";
import { homeFolder } from "../platform/home-folder.ts";
import { systemLocale } from "../platform/locale.ts";
import { CONFIG_FILE } from "./file-name.ts";

/** Set by the board's page on a command that it runs with `--json`, whose error it shows to a person. */
export const ERRORS_LANGUAGE_VARIABLE = "DESKHAND_ERRORS_LANG";

let isSettled = false;

/**
 * For a command. A script that was written for English must keep working, so the system's language is used only on
 * a stream that is a terminal. A language that the user asked for is used in pipes too, but never with `--json`, nor
 * in the agent's own shell, where a model reads the output.
 */
export async function settleLanguage(args: string[], { usesScreen = false } = {}): Promise<void> {
  isSettled = true;
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const forErrors = languageNamed(process.env[ERRORS_LANGUAGE_VARIABLE] ?? "");
  if (forErrors) return useLanguage(forErrors, ["stderr"]);

  const asked = (await languageOfVariable()) ?? (await configuredLanguage(flags));
  const isForProgram = flags.includes("--json") || Boolean(process.env.DESKHAND_AGENT);
  const streams = (["stdout", "stderr"] as const).filter((name) => !isForProgram && (asked || process[name].isTTY));
  const hasScreen = usesScreen || (process.stderr.isTTY && !process.env.DESKHAND_AGENT);
  const channels: Channel[] = hasScreen || streams.length > 0 ? ["screen", ...streams] : [];
  if (channels.length > 0) await useLanguage(asked ?? (await systemLanguage()), channels);
}

/** For a process whose streams belong to a program, but which may ask a person on the screen. */
export async function settleScreenLanguage(configured: Language | "auto"): Promise<void> {
  if (isSettled) return;
  isSettled = true;
  const language = (await languageOfVariable()) ?? (configured === "auto" ? await systemLanguage() : configured);
  await useLanguage(language, ["screen"]);
}

async function useLanguage(language: Language, channels: Channel[]): Promise<void> {
  if (language !== "en") await (await import("../messages/telling.ts")).useLanguage(language, channels);
}

async function languageOfVariable(): Promise<Language | undefined> {
  const given = process.env.DESKHAND_LANG?.trim() ?? "";
  const language = languageNamed(given);
  if (language || /^(auto)?$/i.test(given)) return language;
  const { sentence } = await import("../messages/index.ts");
  console.error(sentence("config.unknown_language", { given, known: LANGUAGES }));
  return undefined;
}

async function systemLanguage(): Promise<Language> {
  return languageNamed(await systemLocale()) ?? "en";
}

/** Read before the rest of the config, so that a fault in that, or in the arguments, is told in this language. */
async function configuredLanguage(flags: string[]): Promise<Language | undefined> {
  const named = flags.flatMap((flag, at) =>
    flags[at - 1] === "--config" ? flag : (/^--config=(.+)/.exec(flag)?.[1] ?? []),
  );
  for (const path of [...named.slice(-1), CONFIG_FILE, join(homeFolder(), CONFIG_FILE)]) {
    const text = await textOrNothing(path);
    // Most files do not set it, and are spared the parser.
    if (!/^[^#\n]*\blanguage\b/m.test(text)) continue;
    const value = (await import("yaml")).parseDocument(text).get("language");
    if (typeof value === "string") return languageNamed(value);
  }
  return undefined;
}

async function textOrNothing(path: string): Promise<string> {
  if (!existsSync(path)) return "";
  try {
    return (await import("./small-file.ts")).readSmallFile(path);
  } catch {
    // The command reports a file that cannot be read, if it needs the config.
    return "";
  }
}
