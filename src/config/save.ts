import { existsSync } from "node:fs";
import { Document } from "yaml";
import { saveOwnFile } from "../platform/atomic.ts";
import { readConfigFile } from "./config-file.ts";
import { withSettingsLocked } from "./lock.ts";
import { configSchema } from "./schema.ts";
import { validated } from "./yaml-file.ts";

/** Changes a config file and keeps its comments. A file that is bad, or would become bad, is left as it is. */
export function editConfig(home: string, path: string, change: (document: Document) => void): void {
  withSettingsLocked(home, () => {
    const document = existsSync(path) ? readConfigFile(path).document : new Document({ version: 1 });
    change(document);
    const value = document.toJS({ reviver: (_, found) => found ?? undefined });
    validated({ path, document, value, where: () => path }, configSchema);
    saveOwnFile(path, document.toString({ lineWidth: 0 }));
  });
}
