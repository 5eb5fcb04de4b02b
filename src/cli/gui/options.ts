import { Misuse, valued } from "../command.ts";
import { allowOption, configOption, jsonOption } from "../options.ts";

export const screenOptions = { ...configOption, ...allowOption, ...jsonOption };
export const windowOption = {
  window: valued("TITLE", "gui --window"),
};

/** For a command that is told what to look at by flags, where a bare word is most likely a flag's value. */
export const flagIsMissing = (words: string[]) => new Misuse("cli.word_needs_flag", { word: words.at(-1) ?? "" });
