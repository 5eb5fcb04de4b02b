import { SECTIONS } from "../../src/cli/commands.ts";

async function walk(entries, parents = []) {
  const found = [];
  for (const entry of entries.filter(({ summary }) => summary)) {
    const declared = await entry.load();
    const [top, ...below] = [...parents, entry];
    const args = below.map(({ name }) => name);
    found.push({ path: ["deskhand", top.name, ...args].filter(Boolean).join(" "), top, args, entry, declared });
    found.push(...(await walk(declared.subcommands ?? [], [...parents, entry])));
  }
  return found;
}

/** Every command that the help lists, with the top-level entry and the arguments that lead to it. */
export const everyCommand = await walk(SECTIONS.flat());
