import { join } from "node:path";
import { isSeq } from "yaml";
import { CONFIG_FILE } from "../../config/load.ts";
import { editConfig } from "../../config/save.ts";

/** Adds an entry to the whitelist in the home folder's config, and gives that file. */
export function addToWhitelist(home: string, entry: string): string {
  const file = join(home, CONFIG_FILE);
  editConfig(home, file, (document) => {
    const list = document.getIn(["gui", "whitelist"]);
    if (isSeq(list)) {
      if (!list.toJSON().includes(entry)) list.add(entry);
    } else if (document.get("gui")) document.setIn(["gui", "whitelist"], document.createNode([entry]));
    else document.set("gui", document.createNode({ whitelist: [entry] }));
  });
  return file;
}
