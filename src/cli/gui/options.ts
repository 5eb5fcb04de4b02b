import { Misuse, valued } from "../command.ts";
import { allowOption, configOption, jsonOption } from "../options.ts";

export const screenOptions = { ...configOption, ...allowOption, ...jsonOption };
export const windowOption = {
  window: valued("TITLE", "part of a title, or a program; without it, the only listed window is meant"),
};

/** For a command that is told what to look at by flags, where a bare word is most likely a flag's value. */
export const flagIsMissing = (words: string[]) => new Misuse("cli.word_needs_flag", { word: words.at(-1) ?? "" });
