import { credentialsFile } from "../platform/home.ts";
import { readStored, writeStored } from "../platform/stored.ts";
import { withSettingsLocked } from "./lock.ts";

interface Credentials {
  /** By the origin that each key was given for, so that no config can send one elsewhere. */
  keys: Record<string, string>;
}

const VERSION = 1;

export function storedKey(home: string, baseUrl: string): string | undefined {
  return readStored<Credentials>(credentialsFile(home), VERSION)?.keys[new URL(baseUrl).origin];
}

export function storeKey(home: string, baseUrl: string, key: string): void {
  withSettingsLocked(home, () => {
    const { keys } = readStored<Credentials>(credentialsFile(home), VERSION) ?? {};
    writeStored(credentialsFile(home), VERSION, { keys: { ...keys, [new URL(baseUrl).origin]: key.trim() } });
  });
}
