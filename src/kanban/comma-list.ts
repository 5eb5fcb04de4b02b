/** The items of a list that was typed with commas, in English or Chinese. */
export function parseList(text: string): string[] {
  return text.split(/[,，、]/);
}
