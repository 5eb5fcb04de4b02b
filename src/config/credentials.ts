// Keys and sign-ins. They share the one file that the rules hide from every tool.
import { credentialsFile } from "../platform/home.ts";
import { readStored, writeStored } from "../platform/stored.ts";
import { withSettingsLocked } from "./lock.ts";

/** On Windows, where a file's mode protects nothing, a sign-in is encrypted for the user. */
type Sealed = { plain: object } | { dpapi: string };

interface Credentials {
  /** By the origin that each key was given for, so that no config can send one elsewhere. */
  keys: Record<string, string>;
  signIns?: Record<string, Sealed | undefined>;
}

const VERSION = 1;

function read(home: string): Credentials {
  return { keys: {}, ...readStored<Credentials>(credentialsFile(home), VERSION) };
}

function update(home: string, change: (now: Credentials) => Partial<Credentials>): void {
  withSettingsLocked(home, () => {
    const now = read(home);
    writeStored(credentialsFile(home), VERSION, { ...now, ...change(now) });
  });
}

export function storedKey(home: string, baseUrl: string): string | undefined {
  return read(home).keys[new URL(baseUrl).origin];
}

export function storeKey(home: string, baseUrl: string, key: string): void {
  update(home, ({ keys }) => ({ keys: { ...keys, [new URL(baseUrl).origin]: key.trim() } }));
}

/** Gives nothing for one that another user or computer encrypted, as on a USB stick. */
export async function storedSignIn<T extends object>(home: string, server: string): Promise<T | undefined> {
  const sealed = read(home).signIns?.[server];
  if (!sealed || "plain" in sealed) return sealed?.plain as T | undefined;
  if (process.platform !== "win32") return undefined;
  const bytes = (await import("../platform/win32/dpapi.ts")).unprotect(Buffer.from(sealed.dpapi, "base64"));
  return bytes && JSON.parse(bytes.toString());
}

/** `undefined` forgets it. */
export async function storeSignIn(home: string, server: string, signIn: object | undefined): Promise<void> {
  const sealed = signIn && (await seal(signIn));
  update(home, ({ signIns }) => ({ signIns: { ...signIns, [server]: sealed } }));
}

async function seal(plain: object): Promise<Sealed> {
  if (process.platform !== "win32") return { plain };
  const { protect } = await import("../platform/win32/dpapi.ts");
  return { dpapi: protect(Buffer.from(JSON.stringify(plain))).toString("base64") };
}
